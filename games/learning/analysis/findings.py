"""What the solver found along a game's final line."""

from heapq import nlargest
from typing import NamedTuple, TypeAlias

import msgspec

from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position

Line: TypeAlias = tuple[Move, ...]

MOST_WASTEFUL = 5
# A search can be off by one, so one wasted move is marked only if the game has nothing worse.
LEAST_WASTE = 2
# In a game that was lost, small waste hardly matters.
LEAST_WASTE_IF_LOST = 4


class Played(NamedTuple):
    """A stretch of moves under one autoplay setting. Move N leads to position N."""

    positions: tuple[Position, ...]
    moves: Line
    autoplay: bool


class Findings(msgspec.Struct):
    # For each position, the length of the shortest win found, if there is one.
    to_win: list[int | None]
    # The first position that is proved lost. Every later one is lost too.
    lost_from: int | None
    # By the number of the move that it would replace.
    better: dict[int, Move]
    # For each marked move, the whole line that begins with the better one.
    marked: dict[int, Line]


class Survey(NamedTuple):
    # A game has one, and another for each time that autoplay was switched.
    stretches: list[tuple[Played, Findings]]
    par: int | None
    # Only a deal's stored par counts as proved, as it does for a Perfect game.
    proved: bool


def cost_of(to_win: list[int | None], number: int) -> int | None:
    """How much longer a move made the win. Moves cost nothing once Finish would win.

    It is negative only for a move that leaves par's line for a shorter one.
    """
    before, after = to_win[number - 1 : number + 1]
    if before is None or after is None:
        return None
    return after + 1 - before if before else 0


def most_wasteful(costs: dict[int, int], *, is_lost: bool) -> list[int]:
    """The numbers of the moves worth marking, worst first."""
    least = LEAST_WASTE if max(costs.values(), default=0) >= LEAST_WASTE else 1
    least = LEAST_WASTE_IF_LOST if is_lost else least
    wasteful = [number for number, cost in costs.items() if cost >= least]
    return nlargest(MOST_WASTEFUL, wasteful, costs.__getitem__)
