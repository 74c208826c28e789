"""A move that looks sensible, for when the solver cannot be asked or has found no win."""

from games.engine.shared.rules.cards import CHILDREN, RANK, SUIT, Card
from games.engine.shared.rules.legality import options
from games.engine.shared.rules.playing import play
from games.engine.shared.rules.position import Pile, Position


def sensible_move(position: Position) -> tuple[Card, Pile] | None:
    """The legal move that leaves the best-looking position. The earliest wins a tie."""
    found = options(position)
    best, best_promise = None, 0
    for card in found.legal:
        for to in found.legal[card]:
            promise = _promise(play(position, (card, to), True)[0])
            if card in found.drag_only:
                promise -= 1000
            if best is None or promise > best_promise:
                best, best_promise = (card, to), promise
    return best


def _promise(position: Position) -> int:
    promise = 10 * position.cards_home + 4 * position.cells.count(None)
    for column in position.columns:
        if len(column) == 0:
            promise += 7
        for place, card in enumerate(column):
            if RANK[card] == position.foundations[SUIT[card]] + 1:
                promise -= 2 * (len(column) - 1 - place)
            if place > 0 and card not in CHILDREN[column[place - 1]]:
                promise -= 3
    return promise
