"""A search's winning steps as the engine's moves, each checked by the engine."""

from itertools import accumulate

from games.engine import rules
from games.engine.move import Move
from games.engine.rules.cards import DECK
from games.engine.rules.position import CELLS, COLUMNS, HOME, Position
from games.solver import board
from games.solver.workspace import Workspace


class FalseWin(Exception):
    """The solver and the engine disagree, which is a bug in one of them."""


def winning_line(
    position: Position, workspace: Workspace, won_board: int, *, autoplay: bool
) -> tuple[Move, ...]:
    moves = []
    for card, target in _steps_to(workspace, won_board):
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
    before = list(accumulate(moves, _after, initial=position))
    kept: tuple[Move, ...] = ()
    for move, earlier in zip(moves[::-1], before[-2::-1], strict=True):
        if move.to != HOME or not _wins(earlier, kept):
            kept = (move, *kept)
    return kept


def _wins(position: Position, moves: tuple[Move, ...]) -> bool:
    for move in moves:
        if not rules.is_legal(position, move):
            return False
        position = _after(position, move)
    return position.is_won


def _after(position: Position, move: Move) -> Position:
    return rules.play(position, move, autoplay=True)[0]


def _steps_to(workspace: Workspace, board_number: int) -> list[tuple[int, int]]:
    arrivals = workspace.boards["step"]
    steps = []
    while board_number:
        card, _, target, _, board_number, _ = workspace.steps.item(arrivals[board_number])
        steps.append((card, target))
    return steps[::-1]


def _pile(position: Position, target: int) -> str:
    if target == board.CELL:
        return CELLS[position.cells.index(None)]
    return HOME if target == board.HOME else COLUMNS[target]
