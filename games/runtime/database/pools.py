"""Small pools of threads that run database work for the event loop.

Each thread keeps its own connection.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.db import Error, InterfaceError, OperationalError, connection

from games.runtime.background import PeriodicTask
from games.runtime.database import outages
from games.runtime.database.contention import release_connection

P = ParamSpec("P")
T = TypeVar("T")


class ThreadPool:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """The work must be safe to repeat: it runs again if its connection turns out to be dead."""
        task = partial(_on_live_connection, partial(work, *args, **kwargs))
        return asyncio.get_running_loop().run_in_executor(self._executor, task)

    def task(self, work: Callable[[], object]) -> PeriodicTask:
        async def run_here() -> None:
            await self.run(work)

        return run_here


def _on_live_connection(work: Callable[[], T]) -> T:
    outages.fail_if_hung()
    reused = connection.connection is not None
    try:
        return work()
    except (OperationalError, InterfaceError):
        dead = reused and not connection.is_usable()
        _drop_connection()
        if not dead:
            raise
    outages.fail_if_hung()
    if pool := getattr(connection, "pool", None):
        # The pool's idle connections are dead too. Replace them all now, not one at each retry.
        pool.check()
    return _on_live_connection(work)


def _drop_connection() -> None:
    try:
        connection.close()
    except Error:
        connection.connection = None


# Separate pools, so that slow housekeeping never delays a socket.
# SQLite has no round trips to overlap, and a second thread would only contend with the first.
reads = ThreadPool("reads", 1 if connection.vendor == "sqlite" else 2)
follow_ups = ThreadPool("follow-ups", 2)
housekeeping = ThreadPool("housekeeping", 1)


def on_loop(work: Coroutine[Any, Any, T]) -> T:
    """From a view's thread: run work on the event loop, to completion even if the client leaves."""

    async def shielded() -> T:
        return await asyncio.shield(work)

    release_connection()
    return async_to_sync(shielded)()
