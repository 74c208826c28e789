"""Tells a database that is out of service from a bug, and stops waiting for one that has hung.

A PostgreSQL server that is frozen still accepts data, so no TCP timeout ends the wait. A timeout
on every query would also end slow ones. So a trivial query is timed instead, on its own thread.
"""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psycopg
from django.db import Error, InterfaceError, OperationalError, connection

from games.runtime.database.postgresql import TrackedConnection

_PATIENCE_SECONDS = 5

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(1, "watchdog")
_hung = False


def is_outage(error: Exception) -> bool:
    return isinstance(error, OperationalError | InterfaceError) or isinstance(
        error.__cause__, psycopg.errors.ReadOnlySqlTransaction
    )


def fail_if_hung() -> None:
    """Fails at once, so that jobs queued behind a hung query do not each wait to time out."""
    if _hung:
        raise OperationalError("PostgreSQL is not answering")


async def watch_postgresql() -> None:
    global _hung
    if connection.vendor != "postgresql":
        return
    answer = asyncio.get_running_loop().run_in_executor(_thread, _answers)
    # In steps, so that a pause of this process is not blamed on the database.
    for _ in range(_PATIENCE_SECONDS * 2):
        await asyncio.wait([answer], timeout=0.5)
    if not answer.done():
        logger.warning("PostgreSQL gave no answer in %d s. Disconnecting.", _PATIENCE_SECONDS)
        _hung = True
        TrackedConnection.cut_all()
    if await answer:
        _hung = False


def _answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        connection.close()
        _ask_outside_the_pool()
        return False
    return True


def _ask_outside_the_pool() -> None:
    """An empty pool gives up too soon to tell a hang. This takes as long as the database does."""
    options: Any = connection.get_connection_params() | {"connect_timeout": 2 * _PATIENCE_SECONDS}
    with suppress(psycopg.Error), TrackedConnection.connect(**options) as direct:
        direct.execute("SELECT 1")
