"""Which moves would lose a game. This runs in the solver's process."""

from functools import cache

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position
from games.solver import api


def losing_moves(position: Position, autoplay: bool) -> list[Move]:
    """Every legal move after which the solver proves that no win is left."""
    verdict = cache(api.verdict)
    legal = rules.options(position).legal
    moves = [Move(card, to) for card, piles in legal.items() for to in piles]
    return [
        move
        for move in moves
        if verdict(_in_order(rules.play(position, move, autoplay)[0])) == "unwinnable"
    ]


def _in_order(position: Position) -> Position:
    """So that moves to one empty pile and to another share a search."""
    cells = sorted(position.cells, key=str)
    return Position(tuple(sorted(position.columns)), tuple(cells), position.foundations)
