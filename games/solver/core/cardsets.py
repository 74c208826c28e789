"""A set of cards is an integer with one bit a card, in the order of the engine's DECK.

Each rank takes four bits (clubs, diamonds, hearts, spades), so a shift by four changes the rank.
"""

from typing import Any

from numba import types
from numba.extending import intrinsic

from games.solver.core.compiling import inlined

ALL_CARDS = (1 << 52) - 1
CLUBS = ALL_CARDS // 0b1111
ACES = 0x0F
ACES_AND_TWOS = 0xFF


def _instruction(name: str, *, counts_zeros: bool) -> Any:
    """One of the processor's bit-counting instructions, which Numba does not expose."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero_is_undefined = [context.get_constant(types.boolean, False)] if counts_zeros else []
        return getattr(builder, name)(*arguments, *zero_is_undefined)

    return intrinsic(lambda context, cards: (types.int64(types.int64), generate))


count = _instruction("ctpop", counts_zeros=False)
lowest = _instruction("cttz", counts_zeros=True)
_leading_zeros = _instruction("ctlz", counts_zeros=True)


@inlined
def highest(cards: int) -> int:
    leading_zeros: int = _leading_zeros(cards)
    return 63 - leading_zeros


@inlined
def only_lowest(cards: int) -> int:
    return cards & -cards


@inlined
def head_of(run: int) -> int:
    """The set of a run's highest card, if it has one."""
    return run & 1 << highest(run | 1)


@inlined
def children(cards: int) -> int:
    """The cards that can lie on any of these."""
    return other_colour(cards) >> 4


@inlined
def parents(cards: int) -> int:
    """The cards that any of these can lie on."""
    return other_colour(cards) << 4 & ALL_CARDS


@inlined
def due_cards(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & ALL_CARDS


@inlined
def safe_cards(home: int) -> int:
    """The due cards that autoplay sends home, because no card in play could need them."""
    return due_cards(home) & (ACES_AND_TWOS | ~parents(ALL_CARDS & ~home))


@inlined
def harmless_cards(home: int) -> int:
    """The due cards that lose nothing by going home: whatever could use them can follow them."""
    not_due = ALL_CARDS & ~(home | due_cards(home))
    return due_cards(home) & ~parents(not_due | parents(not_due))


@inlined
def other_colour(cards: int) -> int:
    black_ranks = (cards | cards >> 3) & CLUBS
    red_ranks = (cards >> 1 | cards >> 2) & CLUBS
    return black_ranks * 0b0110 | red_ranks * 0b1001
