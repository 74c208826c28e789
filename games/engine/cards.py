"""A card is its two-letter name, rank then suit: ``AS``, ``TD``, ``KH``."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT: dict[Card, int] = {card: SUITS.index(card[1]) for card in DECK}
OPPOSITE_SUITS = ((1, 2), (0, 3), (0, 3), (1, 2))

# The cards that a column ending in the key takes: one rank lower, in the other colour.
CHILDREN: dict[Card, tuple[Card, ...]] = {
    parent: tuple(
        card
        for card in DECK
        if RANK[card] == RANK[parent] - 1 and SUIT[card] in OPPOSITE_SUITS[SUIT[parent]]
    )
    for parent in DECK
}

_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES.get(card[0], card[0])} of {_SUIT_NAMES[card[1]]}"
