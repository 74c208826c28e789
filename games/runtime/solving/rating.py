"""Rating deals, as the child does it for a server."""

from typing import NamedTuple

from games.engine.formats.layouts import opening
from games.engine.rules.position import Position
from games.solver.results import Appraisal, Verdict


class Rated(NamedTuple):
    number: int
    layout: str
    verdict: Verdict
    rating: int | None
    par: int | None


def appraise(position: Position) -> Appraisal:
    """Within the memory of a hint, so that all the child's searches fit on a small host."""
    # Imported here, so that only the child loads Numba.
    from games.solver import api

    return api.appraise(position, budget=api.INTERACTIVE_BUDGET)


def rate_each(layouts: dict[int, str]) -> dict[int, Rated]:
    from games.engine import numbering

    rated = {}
    for number, layout in layouts.items():
        position = opening(number, layout)
        verdict, rating, par, _ = appraise(position)
        microsofts = numbering.deal_number(position) if layout else number
        rated[number] = Rated(
            microsofts or number, "" if microsofts else layout, verdict, rating, par
        )
    return rated
