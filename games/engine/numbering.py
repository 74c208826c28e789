"""The shuffle for many deals at once, and in reverse."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.dealing import HEIGHTS, SEEDS, SERIES, deal
from games.engine.shared.rules.position import Position

# The generator's low bits never depend on its high ones, and this many decide if a pick is odd.
_LOW_BITS = 17


def shuffles(numbers: Iterable[int]) -> NDArray[np.uint8]:
    """For each deal, its cards as places in DECK, in the order dealt.

    `deal` deals one at a time, which costs half as much as solving it.
    """
    whole = np.fromiter(numbers, np.int64)
    firsts, spans, offsets = np.array(SERIES).T
    series = np.searchsorted(firsts, whole, side="right") - 1
    masks, added = (spans - 1).astype(np.uint32)[series], offsets.astype(np.uint32)[series]
    seeds = whole.astype(np.uint32)
    every_deal = np.arange(len(seeds))
    decks = np.repeat(np.arange(52, dtype=np.uint8), len(seeds)).reshape(52, len(seeds))
    dealt = np.empty_like(decks)
    for turn, left in enumerate(range(52, 0, -1)):
        seeds = _next(seeds)
        picks = ((seeds >> 16 & masks) + added) % left
        dealt[turn] = decks[picks, every_deal]
        decks[picks, every_deal] = decks[left - 1]
    return dealt.T


def deal_number(position: Position) -> int | None:
    """The number of the deal that starts with this layout, if there is one."""
    if tuple(map(len, position.columns)) != HEIGHTS:
        return None
    picks = _picks(position)
    every_pick = {turn: (pick, 52 - turn) for turn, pick in enumerate(picks)}
    # A pick from an even number of cards has the parity of its draw.
    parities = {turn: (picks[turn] % 2, 2) for turn in range(0, 52, 2)}
    for first, span, offset in SERIES:
        low_bits = _matching(np.arange(1 << _LOW_BITS, dtype=np.uint32), parities, span, offset)
        start = first % SEEDS
        high_bits = np.arange(start, start + (span << 16), 1 << _LOW_BITS).astype(np.uint32)
        seeds = _matching(np.add.outer(high_bits, low_bits).ravel(), every_pick, span, offset)
        for number in (first - start + seed for seed in seeds.tolist()):
            if number and deal(number).columns == position.columns:
                return int(number)
    return None


def _picks(position: Position) -> list[int]:
    """Where each card was in the deck when its turn came."""
    deck = list(DECK)
    picks = []
    for turn in range(52):
        picks.append(deck.index(position.columns[turn % 8][turn // 8]))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    return picks


def _matching(
    first_seeds: NDArray[np.uint32], draws: dict[int, tuple[int, int]], span: int, offset: int
) -> NDArray[np.uint32]:
    """The seeds whose draw on each given turn has the given (remainder, divisor)."""
    seeds = first_seeds
    for turn in range(52):
        seeds = _next(seeds)
        if turn in draws:
            remainder, divisor = draws[turn]
            fits = ((seeds >> 16 & span - 1) + offset) % divisor == remainder
            first_seeds, seeds = first_seeds[fits], seeds[fits]
    return first_seeds


def _next(seeds: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return seeds * np.uint32(214013) + np.uint32(2531011)
