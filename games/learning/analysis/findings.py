"""What the solver found along a game's final line."""

from typing import NamedTuple, TypeAlias

import msgspec

from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position

Line: TypeAlias = tuple[Move, ...]


class Played(NamedTuple):
    """Move N leads from position N - 1 to position N."""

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


def cost_of(to_win: list[int | None], number: int) -> int | None:
    """How much longer a move made the win. Moves cost nothing once Finish would win."""
    before, after = to_win[number - 1 : number + 1]
    if before is None or after is None:
        return None
    return after + 1 - before if before else 0
