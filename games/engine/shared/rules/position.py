"""Where every card lies."""

from typing import TypeAlias

from games.engine.shared.rules.cards import Card

Pile: TypeAlias = str

COLUMNS: tuple[Pile, ...] = ("1", "2", "3", "4", "5", "6", "7", "8")
# A position with fewer cells has the first of these.
CELLS: tuple[Pile, ...] = ("a", "b", "c", "d")
HOME: Pile = "h"
PILES = COLUMNS + CELLS + (HOME,)
STANDARD_CELLS = len(CELLS)


def vacant_cells(cells: int) -> tuple[Card | None, ...]:
    return tuple([None for _ in range(cells)])


_STANDARD = vacant_cells(STANDARD_CELLS)


class Position:
    """Each column lists its deepest card first. Foundations are ranks, in suit order.

    Nothing changes a position once it is made.
    """

    __slots__ = ("cards_home", "cells", "columns", "foundations", "is_won")

    def __init__(
        self,
        columns: tuple[tuple[Card, ...], ...],
        cells: tuple[Card | None, ...] = _STANDARD,
        foundations: tuple[int, ...] = (0, 0, 0, 0),
    ) -> None:
        self.columns = columns
        self.cells = cells
        self.foundations = foundations
        self.cards_home = sum(foundations)
        self.is_won = self.cards_home == 52

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return "Position" + repr(self._contents())

    def _contents(self) -> object:
        return self.columns, self.cells, self.foundations

    def locate(self, card: Card) -> tuple[Pile, tuple[Card, ...]]:
        """The card's pile, and the cards that would move if it did, itself first."""
        if card in self.cells:
            return CELLS[self.cells.index(card)], (card,)
        for index, column in enumerate(self.columns):
            if card in column:
                return COLUMNS[index], column[column.index(card) :]
        return HOME, (card,)

    def has_pile(self, pile: Pile) -> bool:
        return pile not in CELLS[len(self.cells) :]

    def cards_in(self, pile: Pile) -> tuple[Card, ...]:
        """The cards of a column or a free cell."""
        if pile in COLUMNS:
            return self.columns[COLUMNS.index(pile)]
        card = self.cells[CELLS.index(pile)] if self.has_pile(pile) else None
        return (card,) if card else ()
