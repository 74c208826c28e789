"""Finds a deal: by its number, or at random from a level's rotation."""

from collections.abc import Callable
from typing import TypeAlias

from django.db.models import Exists, QuerySet

from games.deals.models import Deal, Level, random_draw
from games.engine.formats.numbers import no_such_deal
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.rules import dealing
from games.runtime.prepared import prepared

# Given some players' IDs, the conditions under which a deal is not new to them.
Seen: TypeAlias = Callable[[list[int]], list[Exists]]

_promises: list[Callable[[], list[int]]] = []


def hold_back(promised: Callable[[], list[int]]) -> Callable[[], list[int]]:
    """Register the deals that are kept for an occasion, and so not dealt before it."""
    _promises.append(promised)
    return promised


def by_number(number: int) -> Deal:
    """Any numbered deal can be played. One outside the catalogue is not saved."""
    if deal := Deal.objects.filter(number=number).first():
        return deal
    if not 1 <= number <= dealing.LAST_DEAL:
        raise Refusal("malformed", no_such_deal(number))
    known = number in dealing.KNOWN_UNWINNABLE
    return Deal(number=number, verdict=Deal.Verdict.UNWINNABLE if known else Deal.Verdict.UNKNOWN)


def _held_back() -> list[int]:
    return [number for promised in _promises for number in promised()]


def at_random(level: str, seen: Seen, players: list[int]) -> Deal:
    """A deal that is neither ``seen`` nor held back, while there is one left."""
    held_back = _held_back()
    for avoided, conditions in ((held_back, seen), (held_back, None), ([], None)):
        for draw in (random_draw(), 0):
            if found := _next_in_rotation(level, draw, avoided, players, seen=conditions):
                return found[0]
    raise Refusal(
        "no_deals", phrase("There are no deals in rotation at %(level)s.", level=Level(level).label)
    )


@prepared
def _next_in_rotation(
    level: str, draw: int, avoided: list[int], players: list[int], *, seen: Seen | None
) -> QuerySet[Deal]:
    unseen = [~condition for condition in seen(players)] if seen else []
    deals = Deal.objects.filter(*unseen, status=Deal.Status.ROTATION, level=level, draw__gte=draw)
    return deals.exclude(pk__in=avoided).order_by("draw")[:1]


def spares(level: str, count: int, *seen: Exists) -> list[int]:
    """Winnable deals from a level's reserve, which are never dealt at random."""
    reserve = Deal.objects.filter(
        status=Deal.Status.RESERVE,
        level=level,
        verdict=Deal.Verdict.WINNABLE,
        layout="",
    ).exclude(pk__in=_held_back())
    numbers = reserve.order_by("draw").values_list("number", flat=True)
    unseen = numbers.filter(*(~condition for condition in seen))
    found = list(unseen.filter(draw__gte=random_draw())[:count])
    for more in (unseen, numbers):
        if len(found) < count:
            found += more.exclude(pk__in=found)[: count - len(found)]
    return found
