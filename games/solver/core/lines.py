"""A winning path as the engine's moves, each checked by the engine."""

from collections.abc import Callable

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Pile, Position
from games.solver.core import nodes
from games.solver.core.compiling import Array


class FalseWin(Exception):
    """The solver and the engine disagree, which is a bug in one of them."""


def _edge_pile(position: Position, card: int, target: int) -> Pile:
    if target == nodes.CELL:
        return CELLS[position.cells.index(None)]
    return HOME if target == nodes.HOME else COLUMNS[target]


def winning_line(
    position: Position,
    path: Array,
    pile_for: Callable[[Position, int, int], Pile] = _edge_pile,
    *,
    autoplay: bool,
) -> tuple[Move, ...]:
    moves = []
    for card, target in path[["card", "target"]].tolist():
        move = Move(DECK[card], pile_for(position, card, target))
        if not rules.is_legal(position, move):
            raise FalseWin(f"{move} is illegal in {position}.")
        position, sent_home = rules.play(position, move, autoplay=True)
        moves.append(move)
        if not autoplay:
            moves += [Move(sent, HOME) for sent in sent_home]
    if not position.is_won:
        raise FalseWin(f"The line ends in {position}.")
    return tuple(moves)


def after(position: Position, move: Move) -> Position:
    return rules.play(position, move, autoplay=True)[0]
