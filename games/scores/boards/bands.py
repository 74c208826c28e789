"""Keeps a count of each board's rows by range of scores. Such a range is a band.

A rank is then the sum of the bands ahead plus a count within one band, however long the board is.
"""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Expression, F, QuerySet, Sum

from games.runtime.database.prepared import prepared
from games.runtime.database.sql import delete_rows, insert_rows
from games.scores.boards.definitions import band_width
from games.scores.models import Band

_AT_ONCE = 50


def floor_of(board_key: str, score: int) -> int:
    """The lowest score of the band that holds this score."""
    return score - score % band_width(board_key)


def floor_in_sql(width: int) -> Expression:
    """`floor_of` for a row's score. Every width is a power of two."""
    return F("score").bitand(-width)


def recount(*, added: Iterable[tuple[str, int]], removed: Iterable[tuple[str, int]]) -> None:
    """Takes each changed row's board and score. Call it in the transaction that changes them."""
    changes = Counter((key, floor_of(key, score)) for key, score in added)
    changes.subtract((key, floor_of(key, score)) for key, score in removed)
    changed = [(band, change) for band, change in changes.items() if change]
    for start in range(0, len(changed), _AT_ONCE):
        _merge(Counter(dict(changed[start : start + _AT_ONCE])))


def _merge(sizes: Counter[tuple[str, int]]) -> None:
    parts = _free_parts(list({key for key, _ in sizes}), list({floor for _, floor in sizes}))
    for _, key, floor, size in parts:
        sizes[key, floor] += size
    delete_rows(Band, [part for part, *_ in parts])
    rows = [(*band, size) for band, size in sizes.items() if size]
    insert_rows(Band, ("board", "floor", "size"), rows)


@prepared
def _free_parts(keys: list[str], floors: list[int]) -> QuerySet[Band, tuple[int, str, int, int]]:
    # A band's count may be split over several rows. One that another process has locked is skipped
    # and merged by a later call, so that no writer waits or deadlocks.
    parts = Band.objects.select_for_update(skip_locked=True)
    return parts.filter(board__in=keys, floor__in=floors).values_list(
        "pk", "board", "floor", "size"
    )


def rows_on(board_key: str) -> int:
    bands = Band.objects.filter(board=board_key)
    total: int = bands.aggregate(total=Sum("size", default=0))["total"]
    return total


def locate(board_key: str, skipped: int) -> tuple[int, int] | None:
    """Where a page starts after so many rows: a band's floor, and the rows to skip in it."""
    bands = Band.objects.filter(board=board_key).values_list("floor").order_by("floor")
    for floor, size in bands.annotate(Sum("size")):
        if skipped < size:
            return floor, skipped
        skipped -= size
    return None
