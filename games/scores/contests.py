"""The one rule that ranks a contest: most wins leads, then the least time over those wins."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Score(NamedTuple):
    wins: int
    elapsed_ms: int


def ranked(entries: Iterable[T], score_of: Callable[[T], Score]) -> list[tuple[int, T]]:
    """Each entry with its rank, the leader first. Equal scores share a rank, in the order given."""

    def order(entry: T) -> tuple[int, int]:
        wins, elapsed_ms = score_of(entry)
        return -wins, elapsed_ms

    found: list[tuple[int, T]] = []
    for _, level in groupby(sorted(entries, key=order), order):
        rank = len(found) + 1
        found += [(rank, entry) for entry in level]
    return found
