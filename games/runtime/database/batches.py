"""Runs waiting items as one batch, so that a burst costs few queries and thread switches."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from games.runtime import background
from games.runtime.database import outages, pools

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batches(Generic[Item, Answer]):
    """``work`` returns one answer for each item. An exception as answer is raised to its caller."""

    def __init__(
        self,
        work: Callable[[list[Item]], Awaitable[Sequence[Answer | Exception]]],
        largest: int = 100,
    ) -> None:
        self._work = work
        self._largest = largest
        self._waiting: list[tuple[Item, asyncio.Future[Answer]]] = []
        self._running = False

    def add(self, item: Item) -> asyncio.Future[Answer]:
        done: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if not self._running:
            self._running = True
            background.spawn(self._run())
        return done

    async def _run(self) -> None:
        try:
            while batch := self._waiting[: self._largest]:
                del self._waiting[: self._largest]
                await self._run_batch(batch)
        finally:
            self._running = False

    async def _run_batch(self, batch: list[tuple[Item, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._work([item for item, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not outages.is_outage(error):
                # One bad item, such as a move in a game just deleted, must not fail the rest.
                for each in batch:
                    await self._run_batch([each])
                return
            answers = [error] * len(batch)
        for (_, done), answer in zip(batch, answers, strict=True):
            if done.cancelled():
                continue
            if isinstance(answer, Exception):
                done.set_exception(answer)
            else:
                done.set_result(answer)


def of_reads(read: Callable[[list[Item]], Sequence[Answer | Exception]]) -> Batches[Item, Answer]:
    return Batches(lambda items: pools.reads.run(read, items))
