"""Finds a deal: by its number, or at random from a level's rotation."""

from collections.abc import Callable
from typing import TypeAlias

from django.db.models import Exists, QuerySet

from games.deals import hooks
from games.deals.models import Deal, Level, random_draw
from games.engine.formats.numbers import no_such_deal
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.rules import dealing
from games.runtime.database.prepared import prepared

# Given some players' IDs, the conditions under which a deal is not new to them.
Seen: TypeAlias = Callable[[list[int]], list[Exists]]


def by_number(number: int) -> Deal:
    """Any numbered deal can be played. One outside the catalogue is not saved."""
    if deal := Deal.objects.filter(number=number).first():
        return deal
    if not 1 <= number <= dealing.LAST_DEAL:
        raise Refusal("malformed", no_such_deal(number))
    known = number in dealing.KNOWN_UNWINNABLE
    return Deal(number=number, verdict=Deal.Verdict.UNWINNABLE if known else Deal.Verdict.UNKNOWN)


def at_random(level: str, seen: Seen, players: list[int]) -> Deal:
    """A deal that is neither ``seen`` nor promised, while there is one left."""
    promised = hooks.promised_deals()
    for avoided, conditions in ((promised, seen), (promised, None), ([], None)):
        for draw in (random_draw(), 0):
            if found := _next_in_rotation(level, draw, avoided, players, seen=conditions):
                return found[0]
    raise Refusal(
        "no_deals", phrase("There are no deals in rotation at %(level)s.", level=Level(level).label)
    )


def spares(count: int, seen: Seen, players: list[int]) -> dict[str, list[int]]:
    """Winnable deals from each level's reserve, which are never dealt at random."""
    promised = hooks.promised_deals()

    def from_level(level: str) -> list[int]:
        found: list[int] = []
        for draw, conditions in ((random_draw(), seen), (0, seen), (0, None)):
            if len(found) < count:
                avoided = promised + found
                more = _next_in_reserve(level, draw, avoided, players, seen=conditions, most=count)
                found += [number for (number,) in more]
        return found[:count]

    return {level: from_level(level) for level in Level.values}


@prepared
def _next_in_rotation(
    level: str, draw: int, avoided: list[int], players: list[int], *, seen: Seen | None
) -> QuerySet[Deal]:
    return _drawn(level, draw, avoided, players, seen).filter(status=Deal.Status.ROTATION)[:1]


@prepared
def _next_in_reserve(
    level: str, draw: int, avoided: list[int], players: list[int], *, seen: Seen | None, most: int
) -> QuerySet[Deal, tuple[int]]:
    reserve = _drawn(level, draw, avoided, players, seen).filter(status=Deal.Status.RESERVE)
    return reserve.filter(verdict=Deal.Verdict.WINNABLE, layout="").values_list("number")[:most]


def _drawn(
    level: str, draw: int, avoided: list[int], players: list[int], seen: Seen | None
) -> QuerySet[Deal]:
    unseen = [~condition for condition in seen(players)] if seen else []
    deals = Deal.objects.filter(*unseen, level=level, draw__gte=draw)
    return deals.exclude(pk__in=avoided).order_by("draw")
