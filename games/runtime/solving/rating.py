"""Rating deals, as the child does it for a server."""

from typing import NamedTuple

from games.engine.formats.layouts import opening
from games.solver.results import Verdict


class Rated(NamedTuple):
    number: int
    layout: str
    verdict: Verdict
    rating: int | None
    par: int | None


def rate_each(layouts: dict[int, str]) -> dict[int, Rated]:
    # Imported here, so that only the child loads Numba.
    from games.engine import numbering
    from games.solver import api

    rated = {}
    for number, layout in layouts.items():
        position = opening(number, layout)
        verdict, rating, par, *_ = api.appraise(position)
        microsofts = numbering.deal_number(position) if layout else number
        rated[number] = Rated(
            microsofts or number, "" if microsofts else layout, verdict, rating, par
        )
    return rated
