"""Where every card lies."""

from typing import NamedTuple, TypeAlias

import msgspec

from games.engine.cards import Card

Pile: TypeAlias = str

COLUMNS: tuple[Pile, ...] = tuple("12345678")
CELLS: tuple[Pile, ...] = tuple("abcd")
HOME: Pile = "h"
PILES = (*COLUMNS, *CELLS, HOME)


class Move(NamedTuple):
    """A card, with the run that lies on it, and the pile it goes to."""

    card: Card
    to: Pile


class Position(msgspec.Struct, frozen=True, gc=False):
    """Columns run from the buried card to the free one. Foundations are ranks, in suit order."""

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...] = (None, None, None, None)
    foundations: tuple[int, ...] = (0, 0, 0, 0)

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.foundations == (13, 13, 13, 13)

    def locate(self, card: Card) -> tuple[Pile, tuple[Card, ...]]:
        """The card's pile, and the cards that would move if it did, itself first."""
        if card in self.cells:
            return CELLS[self.cells.index(card)], (card,)
        for index, column in enumerate(self.columns):
            if card in column:
                return COLUMNS[index], column[column.index(card) :]
        return HOME, (card,)

    def cards_in(self, pile: Pile) -> tuple[Card, ...]:
        """The cards of a column or a free cell."""
        if pile in COLUMNS:
            return self.columns[COLUMNS.index(pile)]
        card = self.cells[CELLS.index(pile)]
        return (card,) if card else ()
