"""The one writer. Everything that is waiting is committed together, so one flush serves many."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple, TypeVar

from django.db import transaction

from games.play.live import log
from games.runtime import metrics
from games.runtime.database.batches import Batches
from games.runtime.database.pools import ThreadPool

T = TypeVar("T")

logger = logging.getLogger(__name__)
_pool = ThreadPool("writer", 1)


class _Write(NamedTuple):
    game_id: str
    row: log.Row | None
    # Runs in the same transaction, and only if the row went in.
    effect: Callable[[], Any] | None


def append(row: log.Row, effect: Callable[[], None] | None) -> asyncio.Future[bool]:
    """True once the row is committed. False if another process took its version first."""
    return _writes.add(_Write(row.game_id, row, effect))


def run(game_id: str, effect: Callable[[], T]) -> asyncio.Future[T]:
    return _writes.add(_Write(game_id, None, effect))


async def _flush(batch: list[_Write]) -> list[Any]:
    try:
        with metrics.COMMIT_SECONDS.time():
            results = await _pool.run(_commit, batch)
    except Exception as error:
        logger.warning("A commit of %d writes failed: %s", len(batch), error)
        raise
    committed = (went_in for write, went_in in zip(batch, results, strict=True) if write.row)
    metrics.EVENTS.inc(sum(committed))
    return results


def _commit(batch: list[_Write]) -> list[Any]:
    # Processes take their locks in the same order, and so do not deadlock.
    in_order = sorted(enumerate(batch), key=lambda placed: placed[1].game_id)
    rows = [write.row for _, write in in_order if write.row]
    results: list[Any] = [None] * len(batch)
    # A lone statement is its own transaction, which saves two round trips.
    with transaction.atomic() if any(write.effect for write in batch) else nullcontext():
        appended = log.append_rows(rows)
        for index, write in in_order:
            accepted = not write.row or write.game_id in appended
            outcome = write.effect() if accepted and write.effect else None
            results[index] = accepted if write.row else outcome
    return results


_writes: Batches[_Write, Any] = Batches(_flush, largest=500)
