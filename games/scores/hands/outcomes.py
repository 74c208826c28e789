"""The rule for hands and streaks, worked out from the summaries of a player's games.

A hand is a ranked deal with its restarts. It counts from its first move.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from games.play.models import GameRecord, Practice, Study
from games.runtime.timestamps import to_ms
from games.scores.models import Outcome, Result

MOST_MOVES_A_SECOND = 6
BY_STANDING = {
    Result.Standing.LISTED.value: Outcome.WON,
    Result.Standing.HELD.value: Outcome.HELD,
    Result.Standing.STRUCK.value: Outcome.LOST,
}
# Whether a game was replaced by another try at the same deal.
WAS_RESTARTED = Exists(
    GameRecord.objects.filter(
        pk=OuterRef("successor"), deal_id=OuterRef("deal_id"), cells=OuterRef("cells")
    ).exclude(opened_as=Practice.MIDWAY)
)


class Summary(NamedTuple):
    """What the rule reads of a game."""

    id: str
    deal_id: int
    level: str
    contest: str
    opened_as: str
    practice: str
    status: str
    moves: int
    elapsed_ms: int
    moved_at: datetime | None
    hinted_at: datetime | None
    ended_at: datetime | None
    successor: str
    restarted: bool
    standing: str | None
    studied_at: datetime | None


class Hand(NamedTuple):
    """As `HandRecord` stores it. One with no move has no `began_at`, and is not stored."""

    game_id: str
    level: str
    began_at: int
    ended_at: int | None
    last_game: str
    outcome: str
    fixed: bool = False
    elapsed_ms: int = 0
    in_contest: bool = False


class Wins(NamedTuple):
    """Hands won in a row, and the last of them."""

    length: int = 0
    won_at: int = 0
    game: str = ""


class Tally(NamedTuple):
    current: Wins = Wins()
    best: Wins = Wins()


def is_too_fast(moves: int, elapsed_ms: int) -> bool:
    return moves * 1000 > MOST_MOVES_A_SECOND * elapsed_ms


def summaries(games: QuerySet[GameRecord]) -> QuerySet[Any, Any]:
    """A row for each game, with the fields of a `Summary`."""
    study = Study.objects.filter(player=OuterRef("player"), deal_number=OuterRef("deal_id"))
    return games.annotate(
        restarted=WAS_RESTARTED,
        standing=F("result__standing"),
        studied_at=Subquery(study.values("first_at")),
    ).values_list(*Summary._fields)


def hands_in(games: Iterable[tuple[Any, ...]]) -> Iterator[Hand]:
    """Each hand, judged alone. `games` must hold all of a player's games on each deal."""
    by_deal: dict[int, dict[str, Summary]] = defaultdict(dict)
    for game in map(Summary._make, games):
        by_deal[game.deal_id][game.id] = game
    for on_deal in by_deal.values():
        for game in on_deal.values():
            # A game that becomes "seen" was taken away by the site, and not by its player.
            if game.level and not (game.opened_as or game.contest or game.practice == "seen"):
                yield _hand(game, on_deal)


def _hand(first: Summary, on_deal: dict[str, Summary]) -> Hand:
    tries, last = {first.id: first}, first
    while last.restarted and (restart := on_deal.get(last.successor)) and restart.id not in tries:
        tries[restart.id] = last = restart
    began_at = min((to_ms(game.moved_at) for game in tries.values() if game.moved_at), default=0)
    ended_at = to_ms(last.ended_at) if last.ended_at else None
    outcome = _outcome(first, last, on_deal.values()).value
    elapsed_ms = sum(game.elapsed_ms for game in tries.values()) if last.status == "won" else 0
    return Hand(first.id, first.level, began_at, ended_at, last.id, outcome, elapsed_ms=elapsed_ms)


def _outcome(first: Summary, last: Summary, on_deal: Iterable[Summary]) -> Outcome:
    if first.standing:
        return BY_STANDING[first.standing]
    aids = [game.hinted_at for game in on_deal if game.hinted_at]
    aids += [first.studied_at] if first.studied_at else []
    was_aided = any(not last.ended_at or at <= last.ended_at for at in aids)
    if first.practice in (Practice.HELPED, Practice.TOKEN) or was_aided:
        return Outcome.LOST
    if last.status == "won":
        return Outcome.HELD if is_too_fast(last.moves, last.elapsed_ms) else Outcome.WON
    return Outcome.LOST if last.ended_at else Outcome.OPEN


def in_order(hands: Iterable[Hand]) -> list[Hand]:
    """One level's hands by their first moves. A hand is lost if the next began before its end."""
    ordered = sorted(hands, key=attrgetter("began_at", "game_id"))
    overtaken = {
        hand.game_id
        for hand, newer in pairwise(hand for hand in ordered if not hand.fixed)
        if hand.ended_at is None or hand.ended_at > newer.began_at
    }
    return [
        hand._replace(outcome=Outcome.LOST.value) if hand.game_id in overtaken else hand
        for hand in ordered
    ]


def tally(hands: Sequence[Hand]) -> Tally:
    """Of one level's hands, in order."""
    current = best = Wins()
    for hand in hands:
        if hand.outcome == Outcome.WON:
            assert hand.ended_at
            current = Wins(current.length + 1, hand.ended_at, hand.last_game)
            best = current if current.length > best.length else best
        elif hand.outcome == Outcome.LOST:
            current = Wins()
    return Tally(current, best)
