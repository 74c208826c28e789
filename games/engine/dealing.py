"""Microsoft's numbered deals."""

from games.engine.cards import DECK
from games.engine.position import Position

LAST_DEAL = 2**31 - 1
HEIGHTS = (7, 7, 7, 7, 6, 6, 6, 6)

# Every deal up to a million that cannot be won with four free cells.
KNOWN_UNWINNABLE = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})


def deal(number: int) -> Position:
    if not 1 <= number <= LAST_DEAL:
        raise ValueError(f"Deals are numbered from 1 to {LAST_DEAL:,}.")
    deck = list(DECK)
    dealt = []
    seed = number
    while deck:
        seed = (seed * 214013 + 2531011) & LAST_DEAL
        pick = (seed >> 16) % len(deck)
        dealt.append(deck[pick])
        deck[pick] = deck[-1]
        deck.pop()
    return Position(tuple(tuple(dealt[column::8]) for column in range(8)))
