"""Finds a deal: by its number, or at random from a level's rotation."""

from collections.abc import Callable

from django.db.models import Exists

from games.deals.models import Deal, Level, random_draw
from games.engine.formats.numbers import no_such_deal
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.rules import dealing

_promises: list[Callable[[], Exists]] = []


def hold_back(promised: Callable[[], Exists]) -> Callable[[], Exists]:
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


def at_random(level: str, *seen: Exists) -> Deal:
    """A deal that is neither ``seen`` nor held back, while there is one left."""
    promises = [promised() for promised in _promises]
    rotation = Deal.objects.filter(status=Deal.Status.ROTATION, level=level).order_by("draw")
    for avoided in ([*seen, *promises], promises, []):
        deals = rotation.filter(*(~condition for condition in avoided))
        if deal := deals.filter(draw__gte=random_draw()).first() or deals.first():
            return deal
    raise Refusal(
        "no_deals", phrase("There are no deals in rotation at %(level)s.", level=Level(level).label)
    )


def spares(level: str, count: int, *seen: Exists) -> list[int]:
    """Winnable deals from a level's reserve, which are never dealt at random."""
    reserve = Deal.objects.filter(
        *(~promised() for promised in _promises),
        status=Deal.Status.RESERVE,
        level=level,
        verdict=Deal.Verdict.WINNABLE,
        layout="",
    )
    numbers = reserve.order_by("draw").values_list("number", flat=True)
    unseen = numbers.filter(*(~condition for condition in seen))
    found = list(unseen.filter(draw__gte=random_draw())[:count])
    for more in (unseen, numbers):
        if len(found) < count:
            found += more.exclude(pk__in=found)[: count - len(found)]
    return found
