"""The positions that searches start from, as arrays that compiled code can read."""

from collections.abc import Iterable

import numpy as np

from games.engine.numbering import shuffles
from games.engine.shared.rules.cards import DECK, RANK, SUIT, Card
from games.engine.shared.rules.dealing import HEIGHTS
from games.engine.shared.rules.position import Position
from games.solver.core.compiling import Array, record_type

START = record_type(
    held="i8",  # The set of cards in free cells.
    home="i8",
    cells="i8",  # How many free cells there are, taken or not.
    heights=("u1", 8),
    cards=("u1", 52),  # Column after column, each from its buried card to its free one.
)

CARD_NUMBER = {card: number for number, card in enumerate(DECK)}
_COLUMN_BY_COLUMN = [turn for column in range(8) for turn in range(column, 52, 8)]


def from_position(position: Position) -> Array:
    """An array of one start."""
    cards = [CARD_NUMBER[card] for column in position.columns for card in column]
    start = (
        _card_set(card for card in position.cells if card),
        _card_set(card for card in DECK if RANK[card] <= position.foundations[SUIT[card]]),
        len(position.cells),
        [len(column) for column in position.columns],
        cards + [0] * (52 - len(cards)),
    )
    return np.array([start], START)


def from_deals(numbers: Iterable[int], cells: int = 4) -> Array:
    dealt = shuffles(numbers)
    starts = np.zeros(len(dealt), START)
    starts["cells"] = cells
    starts["heights"] = HEIGHTS
    starts["cards"] = dealt[:, _COLUMN_BY_COLUMN]
    return starts


def _card_set(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBER[card] for card in cards)
