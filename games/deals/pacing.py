"""Cuts long work into pieces, so that players' moves get through in between."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

_ITEMS_A_TURN = 100


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Release the interpreter lock now and then, so that this thread does not delay moves."""
    for count, item in enumerate(items, 1):
        yield item
        if count % _ITEMS_A_TURN == 0:
            time.sleep(0)


@contextmanager
def brief_transaction() -> Iterator[None]:
    with transaction.atomic():
        started = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        # SQLite has one writer. Pause, so that moves waiting for its lock can take it.
        time.sleep(time.monotonic() - started)
