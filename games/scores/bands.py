"""Counts a board's rows by stretches of score, so that a rank never counts every row ahead."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Sum

from games.runtime.sql import insert_rows
from games.scores.boards import band_width
from games.scores.models import Band

_AT_ONCE = 50


def floor_of(board_key: str, score: int) -> int:
    return score - score % band_width(board_key)


def recount(*, added: Iterable[tuple[str, int]], removed: Iterable[tuple[str, int]]) -> None:
    """Call in the transaction that changes the rows, with the board and score of each."""
    changes = Counter((key, floor_of(key, score)) for key, score in added)
    changes.subtract((key, floor_of(key, score)) for key, score in removed)
    changed = [(band, change) for band, change in changes.items() if change]
    for start in range(0, len(changed), _AT_ONCE):
        _merge(Counter(dict(changed[start : start + _AT_ONCE])))


def _merge(sizes: Counter[tuple[str, int]]) -> None:
    # A part that another process holds is left for next time, so that no writer waits or deadlocks.
    parts = Band.objects.select_for_update(skip_locked=True).filter(
        board__in={key for key, _ in sizes}, floor__in={floor for _, floor in sizes}
    )
    merged = []
    for part, key, floor, size in parts.values_list("pk", "board", "floor", "size"):
        sizes[key, floor] += size
        merged.append(part)
    Band.objects.filter(pk__in=merged).delete()
    if rows := [(*band, size) for band, size in sizes.items() if size]:
        insert_rows(Band, ("board", "floor", "size"), rows, "")


def rows_below(board_key: str, floor: int) -> int:
    below = Band.objects.filter(board=board_key, floor__lt=floor)
    total: int = below.aggregate(total=Sum("size", default=0))["total"]
    return total


def locate(board_key: str, skipped: int) -> tuple[int, int] | None:
    """The floor of the band that follows so many rows, and how many of them lie in that band."""
    bands = Band.objects.filter(board=board_key).values_list("floor").order_by("floor")
    for floor, size in bands.annotate(Sum("size")):
        if skipped < size:
            return floor, skipped
        skipped -= size
    return None
