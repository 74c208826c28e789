"""A card is its two-letter name, rank then suit: ``AS``, ``TD``, ``KH``."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple([rank + suit for rank in RANKS for suit in SUITS])
OPPOSITE_SUITS = ((1, 2), (0, 3), (0, 3), (1, 2))

RANK: dict[Card, int] = dict([(card, RANKS.index(card[0]) + 1) for card in DECK])
SUIT: dict[Card, int] = dict([(card, SUITS.index(card[1])) for card in DECK])


def _children(parent: Card) -> list[Card]:
    below = [card for card in DECK if RANK[card] == RANK[parent] - 1]
    return [card for card in below if SUIT[card] in OPPOSITE_SUITS[SUIT[parent]]]


# The cards that a column ending in the key takes: one rank lower, in the other colour.
CHILDREN: dict[Card, list[Card]] = dict([(card, _children(card)) for card in DECK])
