"""Finds a deal: by its number, or at random from a level's rotation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.deals.models import Deal, random_draw
from games.engine.refusal import Refusal
from games.engine.rules import dealing


class Match(NamedTuple):
    """A query that finds a row if it matches the deal `deal.number`.

    SQL, because building these with the ORM took a quarter of the time of a new game.
    """

    sql: str
    parameters: Sequence[object] = ()


_promises: list[Callable[[], Match]] = []


def hold_back(promised: Callable[[], Match]) -> Callable[[], Match]:
    """Register the deals that are kept for an occasion, and so not dealt before it."""
    _promises.append(promised)
    return promised


def by_number(number: int) -> Deal:
    """Any of Microsoft's numbers can be played. One outside the catalogue is not saved."""
    if deal := Deal.objects.filter(number=number).first():
        return deal
    if not 1 <= number <= dealing.LAST_DEAL:
        message = f"There is no deal {number}: they run from 1 to {dealing.LAST_DEAL:,}."
        raise Refusal("malformed", message)
    known = number in dealing.KNOWN_UNWINNABLE
    return Deal(number=number, verdict=Deal.Verdict.UNWINNABLE if known else Deal.Verdict.UNKNOWN)


def at_random(level: str, *seen: Match) -> Deal:
    """A deal that is neither ``seen`` nor held back, while there is one left."""
    promises = [promised() for promised in _promises]
    for avoided in ([*seen, *promises], promises, []):
        if deal := _first_from(random_draw(), level, avoided) or _first_from(0, level, avoided):
            return deal
    raise Refusal("no_deals", f"There are no {level} deals in rotation.")


def _first_from(draw: int, level: str, avoided: list[Match]) -> Deal | None:
    unmatched = "".join(f" AND NOT EXISTS ({match.sql})" for match in avoided)
    deals = Deal.objects.raw(
        f"SELECT * FROM {Deal._meta.db_table} deal "
        f"WHERE status = %s AND level = %s AND draw >= %s{unmatched} ORDER BY draw LIMIT 1",
        [
            Deal.Status.ROTATION.value,
            str(level),
            draw,
            *(p for match in avoided for p in match.parameters),
        ],
    )
    return next(iter(deals), None)
