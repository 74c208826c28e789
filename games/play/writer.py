"""The one writer. Everything that is waiting is committed together, so one flush serves many."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError, transaction

from games.play import log
from games.runtime import background, metrics, news
from games.runtime.lanes import Lane

T = TypeVar("T")

_LARGEST_BATCH = 500

logger = logging.getLogger(__name__)


class _Write(NamedTuple):
    game_id: str
    row: log.Row | None
    # Runs in the same transaction, and only if the row went in.
    effect: Callable[[], Any] | None
    done: asyncio.Future[Any]


class Writer:
    def __init__(self) -> None:
        self._lane = Lane("writer", 1)
        self._waiting: list[_Write] = []
        self._flushing = False

    def append(self, row: log.Row, effect: Callable[[], None] | None) -> asyncio.Future[bool]:
        """True once the row is committed. False if another process took its version first."""
        return self._enqueue(row.game_id, row, effect)

    def run(self, game_id: str, effect: Callable[[], T]) -> asyncio.Future[T]:
        return self._enqueue(game_id, None, effect)

    def _enqueue(
        self, game_id: str, row: log.Row | None, effect: Callable[[], Any] | None
    ) -> asyncio.Future[Any]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(game_id, row, effect, done))
        if not self._flushing:
            self._flushing = True
            background.spawn(self._flush())
        return done

    async def _flush(self) -> None:
        try:
            while batch := self._waiting[:_LARGEST_BATCH]:
                del self._waiting[:_LARGEST_BATCH]
                # Processes take their locks in the same order, and so do not deadlock.
                batch.sort(key=lambda write: write.game_id)
                await self._settle(batch)
        finally:
            self._flushing = False

    async def _settle(self, batch: list[_Write]) -> None:
        try:
            with metrics.COMMIT_SECONDS.time():
                results = await self._lane.run(_commit, batch)
        except Exception as error:
            outage = isinstance(error, OperationalError | InterfaceError)
            if len(batch) > 1 and not outage:
                # One bad write, such as a move in a game just deleted, must not fail the rest.
                for write in batch:
                    await self._settle([write])
                return
            logger.warning("%d writes were not committed: %s", len(batch), error)
            for write in batch:
                if not write.done.cancelled():
                    write.done.set_exception(error)
            return
        committed = []
        for write, result in zip(batch, results, strict=True):
            if write.row and result:
                committed.append(write.row)
            if not write.done.cancelled():
                write.done.set_result(result)
        if committed:
            metrics.EVENTS.inc(len(committed))
            news.tell_others("events", committed)


def _commit(batch: list[_Write]) -> list[Any]:
    rows = [write.row for write in batch if write.row]
    # A lone statement is its own transaction, which saves two round trips.
    with transaction.atomic() if any(write.effect for write in batch) else nullcontext():
        appended = log.append_rows(rows) if rows else set()
        results = []
        for write in batch:
            accepted = not write.row or write.game_id in appended
            outcome = write.effect() if accepted and write.effect else None
            results.append(accepted if write.row else outcome)
        return results


writer = Writer()
