"""Form: the median time of a player's last ten hands at a level, a loss counting as the slowest."""

from collections.abc import Sequence
from itertools import islice
from math import inf
from statistics import median
from typing import NamedTuple

from games.scores.hands.outcomes import Hand
from games.scores.models import Outcome

HANDS = 10
LISTED_FOR_MS = 30 * 24 * 3600 * 1000


class Form(NamedTuple):
    """`played_at` and `game` are of the latest hand."""

    ms: int
    played_at: int
    game: str


def counts(hand: Hand) -> bool:
    return hand.outcome in (Outcome.WON, Outcome.LOST) and not hand.in_contest


def last_ten(hands: Sequence[Hand]) -> list[Hand]:
    """Newest first, and none before the tenth."""
    latest = list(islice(filter(counts, reversed(hands)), HANDS))
    return latest if len(latest) == HANDS else []


def form_of(hands: Sequence[Hand]) -> Form | None:
    """Of one level's hands, in order. None before the tenth, and while the median is a loss."""
    latest = last_ten(hands)
    times = [hand.elapsed_ms if hand.outcome == Outcome.WON else inf for hand in latest]
    if not times or (middle := median(times)) == inf:
        return None
    return Form(int(middle), latest[0].ended_at or latest[0].began_at, latest[0].last_game)
