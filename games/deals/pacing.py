"""On SQLite one writer holds up every move, so long work is cut into brief transactions."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@contextmanager
def brief_transaction() -> Iterator[None]:
    with transaction.atomic():
        started = time.monotonic()
        yield
    if connection.vendor == "sqlite":
        # SQLite has no queue: a move that is waiting retries, and must find the lock free.
        time.sleep(time.monotonic() - started)
