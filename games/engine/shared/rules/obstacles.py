"""Why a move is illegal: a reason and its particulars, which ``wording`` puts into a sentence."""

from games.engine.shared.rules.cards import CHILDREN, RANKS, SUIT, Card
from games.engine.shared.rules.legality import capacity, options
from games.engine.shared.rules.position import CELLS, HOME, Pile, Position


class Obstacle:
    """``other`` is a second card that the reason names, and ``most`` a number of cards."""

    def __init__(self, reason: str, other: Card | None = None, most: int = 0) -> None:
        self.reason = reason
        self.other = other
        self.most = most


def obstacle_to(position: Position, card: Card, to: Pile | None = None) -> Obstacle:
    """Why a card cannot go to a pile or, with no pile, why a click does not move it."""
    source, run = position.locate(card)
    if source == HOME:
        return Obstacle("is_home")
    if any([run[place] not in CHILDREN[run[place - 1]] for place in range(1, len(run))]):
        return Obstacle("covered")
    if not to:
        return _obstacle_to_click(position, card)
    if to == source:
        return Obstacle("already_there")
    if to == HOME:
        needed = RANKS[position.foundations[SUIT[card]]] + card[1]
        return Obstacle("run_home") if len(run) > 1 else Obstacle("not_next", needed)
    if not position.has_pile(to):
        return Obstacle("no_such_cell")
    target = position.cards_in(to)
    if to in CELLS and None not in position.cells:
        return Obstacle("cells_full")
    if to in CELLS:
        return Obstacle("cell_taken" if target else "run_to_cell")
    if target and card not in CHILDREN[target[-1]]:
        return Obstacle("does_not_fit", target[-1])
    return _too_long(position, len(target) == 0)


def _obstacle_to_click(position: Position, card: Card) -> Obstacle:
    if card not in options(position).drag_only:
        if any([card in CHILDREN[column[-1]] for column in position.columns if len(column) > 0]):
            return _too_long(position, False)
        if position.columns.count(()) > 0:
            return _too_long(position, True)
    return Obstacle("nowhere")


def _too_long(position: Position, into_empty_column: bool) -> Obstacle:
    where = "too_long_for_space" if into_empty_column else "too_long"
    remedy = "_free_cell" if any(position.cells) else "_empty_column"
    return Obstacle(where + remedy, None, capacity(position, into_empty_column))
