"""Which moves are legal."""

from games.engine.shared.rules.cards import CHILDREN, RANK, SUIT, Card
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Pile, Position


class Options:
    __slots__ = ("drag_only", "legal")

    def __init__(self) -> None:
        # Every movable card, and every pile that takes it, best first. A click takes the first.
        self.legal: dict[Card, list[Pile]] = {}
        # Cards whose only moves change nothing that matters, so that a click leaves them be.
        self.drag_only: list[Card] = []

    def offer(self, card: Card, useful: list[Pile], idle: list[Pile]) -> None:
        if useful or idle:
            self.legal[card] = useful + idle
            if not useful:
                self.drag_only.append(card)

    def favour(self, card: Card, to: Pile) -> None:
        """A click on a hinted card follows the hint, unless a foundation takes the card."""
        piles = self.legal.get(card, [])
        if to in piles and to != HOME:
            piles.remove(to)
            piles.insert(1 if HOME in piles else 0, to)


def capacity(position: Position, into_empty_column: bool = False) -> int:
    """The longest run that can move at once."""
    longest = (position.cells.count(None) + 1) << position.columns.count(())
    return longest // 2 if into_empty_column else longest


def options(position: Position, only: Card | None = None) -> Options:
    """Given ``only``, columns without that card are passed over."""
    foundations = position.foundations
    takers: dict[Card, list[Pile]] = {}
    empty_columns = []
    for index, column in enumerate(position.columns):
        if column:
            for child in CHILDREN[column[-1]]:
                takers.setdefault(child, []).append(COLUMNS[index])
        else:
            empty_columns.append(COLUMNS[index])
    empty_cells = [CELLS[cell] for cell, occupant in enumerate(position.cells) if not occupant]
    onto_card = capacity(position)
    into_empty = capacity(position, True)

    found = Options()
    for column in position.columns:
        if only and only not in column:
            continue
        height = len(column)
        for length in range(1, min(height, onto_card) + 1):
            card = column[height - length]
            if length > 1 and column[height - length + 1] not in CHILDREN[card]:
                break
            piles = [HOME] if length == 1 and foundations[SUIT[card]] == RANK[card] - 1 else []
            piles += _best_first(position, takers.get(card, []))
            spaces = empty_columns if length <= into_empty else []
            cells = empty_cells if length == 1 else []
            if length == height:
                found.offer(card, piles + cells, spaces)
            else:
                found.offer(card, piles + spaces + cells, [])
    for occupant in position.cells:
        if occupant:
            piles = [HOME] if foundations[SUIT[occupant]] == RANK[occupant] - 1 else []
            piles += _best_first(position, takers.get(occupant, []))
            found.offer(occupant, piles + empty_columns, empty_cells)
    return found


def _best_first(position: Position, parents: list[Pile]) -> list[Pile]:
    """Of two columns that take a card, the one with the lowest card is left uncovered."""
    if len(parents) < 2:
        return parents
    left, right = [min([RANK[card] for card in position.cards_in(pile)]) for pile in parents]
    return [parents[1], parents[0]] if right > left else parents


def destination(found: Options, card: Card, to: Pile | None = None) -> Pile | None:
    """Where a drop on ``to``, or without it a click, takes a card. None if it is refused."""
    piles = found.legal.get(card, [])
    if to:
        return to if to in piles else None
    return piles[0] if piles and card not in found.drag_only else None


def is_legal(position: Position, move: tuple[Card, Pile]) -> bool:
    card, to = move
    return to in options(position, card).legal.get(card, [])
