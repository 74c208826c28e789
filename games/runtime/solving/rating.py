"""Rating deals, as the child does it for a server."""

from typing import NamedTuple

from games.engine.formats.layouts import opening
from games.engine.formats.notation import write_line
from games.solver.results import Verdict


class Rated(NamedTuple):
    number: int
    layout: str
    verdict: Verdict
    rating: int | None
    par: int | None
    proved: bool
    par_line: str


def rate_each(layouts: dict[int, str]) -> dict[int, Rated]:
    # Imported here, so that only the child loads Numba.
    from games.engine import numbering
    from games.solver import api

    rated = {}
    for number, layout in layouts.items():
        position = opening(number, layout)
        verdict, rating, par, moves, proved = api.appraise(position)
        line = write_line(position, moves)
        # Only the same columns in the same order have a number, so the line fits that deal too.
        microsofts = numbering.deal_number(position) if layout else number
        rated[number] = Rated(
            microsofts or number, "" if microsofts else layout, verdict, rating, par, proved, line
        )
    return rated
