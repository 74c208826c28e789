"""Cuts long work into pieces, so that players' moves get through in between."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

_ITEMS_A_TURN = 100


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while part := list(islice(rest, size)):
        yield part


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
        # SQLite has one writer. A move that has waited t for the lock tries again within t + 2 ms,
        # so this pause lets every waiting move in.
        time.sleep(time.monotonic() - started + 0.003)
