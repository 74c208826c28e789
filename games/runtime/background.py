"""Work that nobody awaits: one-off tasks, and periodic ones."""

import asyncio
import logging
import random
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from django.db import Error as DatabaseError

from games.engine.refusal import Refusal

PeriodicTask: TypeAlias = Callable[[], Coroutine[Any, Any, None]]

logger = logging.getLogger(__name__)
# The loop holds tasks only weakly.
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(logged(work))
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def repeat(seconds: float, task: PeriodicTask) -> None:
    spawn(_repeat(seconds, task))


async def _repeat(seconds: float, task: PeriodicTask) -> None:
    # Spread out, so that tasks and processes do not all wake together.
    await asyncio.sleep(random.uniform(0.5, 1) * min(seconds, 60))
    while True:
        await logged(task())
        await asyncio.sleep(seconds)


async def logged(work: Coroutine[Any, Any, None]) -> None:
    """Run work whose failure only the log needs to know of."""
    try:
        await work
    except Refusal as refusal:
        logger.info("Background work was called off: %s", refusal)
    except DatabaseError as error:
        logger.warning("Background work could not use the database: %s", error)
    except Exception:
        logger.exception("Background work failed")
