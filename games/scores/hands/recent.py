"""A player's latest hands at one level, beside those before them."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean, median
from typing import NamedTuple, TypeVar

import msgspec

from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.timestamps import from_ms
from games.scores.models import Outcome

COMPARED = 20
CHARTED = 200
_MOST_GROUPS, _LEAST_IN_GROUP = 10, 5

_Item = TypeVar("_Item")


class Period(msgspec.Struct):
    """Hands in a row. `median_ms` and `over_par` are medians of the wins, and `undos` a mean."""

    played: int
    won: int
    median_ms: int | None
    over_par: float | None
    undos: float
    first_at: datetime
    last_at: datetime


class Recent(msgspec.Struct):
    """The `last` 20 hands, and up to 20 `before` them.

    `trend` splits the last 200 into at most ten equal groups, oldest first.
    """

    last: Period
    before: Period | None
    trend: list[Period]


class PlayedHand(NamedTuple):
    began_at: int
    outcome: str
    elapsed_ms: int
    game_id: str
    last_game: str
    deal: int
    par: int | None
    moves: int
    undos: int


def at_level(player: Player, level: str) -> Recent | None:
    return compare(_latest_hands(player, level))


def compare(hands: Sequence[PlayedHand]) -> Recent | None:
    """Of hands in order, oldest first."""
    if not hands:
        return None
    before = hands[-2 * COMPARED : -COMPARED]
    groups = len(hands) // _LEAST_IN_GROUP
    return Recent(
        _period(hands[-COMPARED:]),
        _period(before) if before else None,
        [_period(some) for some in split(hands, min(groups, _MOST_GROUPS) if groups > 1 else None)],
    )


def split(items: Sequence[_Item], most: int | None) -> list[Sequence[_Item]]:
    """Groups of nearly equal size, in order. Without a `most`, each item is a group."""
    size = len(items)
    count = min(size, most or size)
    return [items[size * place // count : size * (place + 1) // count] for place in range(count)]


def _latest_hands(player: Player, level: str) -> list[PlayedHand]:
    """Oldest first."""
    decided = player.hands.filter(level=level, in_contest=False).exclude(
        outcome__in=[Outcome.OPEN, Outcome.VOID]
    )
    rows = decided.order_by("-began_at").values_list(
        *PlayedHand._fields[:5], "game__deal_id", "game__par", "game__moves", "game__undos"
    )
    hands = list(map(PlayedHand._make, rows[:CHARTED]))[::-1]
    restarted = [hand.deal for hand in hands if hand.last_game != hand.game_id]
    tries = player.games.filter(deal_id__in=restarted).only("successor", "moves", "undos", "player")
    by_id = tries.in_bulk()
    return [_with_restarts(hand, by_id) for hand in hands]


def _with_restarts(hand: PlayedHand, tries: dict[str, GameRecord]) -> PlayedHand:
    """The moves are those of the last try, and the undos those of all."""
    game = tries.pop(hand.game_id, None)
    while game and game.pk != hand.last_game and (game := tries.pop(game.successor, None)):
        hand = hand._replace(moves=game.moves, undos=hand.undos + game.undos)
    return hand


def _period(hands: Sequence[PlayedHand]) -> Period:
    # A win that is held for its speed counts, but sets no figure.
    wins = [hand for hand in hands if hand.outcome == Outcome.WON]
    times = [hand.elapsed_ms for hand in wins if hand.elapsed_ms]
    over_par = [hand.moves - hand.par for hand in wins if hand.par]
    return Period(
        played=len(hands),
        won=sum(hand.outcome != Outcome.LOST for hand in hands),
        median_ms=round(median(times)) if times else None,
        over_par=median(over_par) if over_par else None,
        undos=round(fmean(hand.undos for hand in hands), 1),
        first_at=from_ms(hands[0].began_at),
        last_at=from_ms(hands[-1].began_at),
    )
