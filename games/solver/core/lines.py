"""A winning path as the engine's moves, each checked by the engine."""

from itertools import accumulate

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Position
from games.solver.core import nodes
from games.solver.core.compiling import Array


class FalseWin(Exception):
    """The solver and the engine disagree, which is a bug in one of them."""


def winning_line(position: Position, path: Array, *, autoplay: bool) -> tuple[Move, ...]:
    moves = []
    for card, target in path[["card", "target"]].tolist():
        move = Move(DECK[card], _pile(position, target))
        if not rules.is_legal(position, move):
            raise FalseWin(f"{move} is illegal in {position}.")
        position, sent_home = rules.play(position, move, autoplay=True)
        moves.append(move)
        if not autoplay:
            moves += [Move(sent, HOME) for sent in sent_home]
    if not position.is_won:
        raise FalseWin(f"The line ends in {position}.")
    return tuple(moves)


def leave_to_autoplay(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """A winning line, without the moves home that can wait until autoplay makes them."""
    before = list(accumulate(moves, after, initial=position))
    kept: tuple[Move, ...] = ()
    for move, earlier in zip(moves[::-1], before[-2::-1], strict=True):
        if move.to != HOME or not _wins(earlier, kept):
            kept = (move, *kept)
    return kept


def _wins(position: Position, moves: tuple[Move, ...]) -> bool:
    for move in moves:
        if not rules.is_legal(position, move):
            return False
        position = after(position, move)
    return position.is_won


def after(position: Position, move: Move) -> Position:
    return rules.play(position, move, autoplay=True)[0]


def _pile(position: Position, target: int) -> str:
    if target == nodes.CELL:
        return CELLS[position.cells.index(None)]
    return HOME if target == nodes.HOME else COLUMNS[target]
