"""Lets only a few requests start at a time.

Each runs in a thread, and the threads share Python's interpreter with the event loop. A hundred
at once would leave the moves a hundredth of it.
"""

import asyncio
from typing import Any

from django.conf import settings

_AT_ONCE = 2
# A request that takes longer is mostly waiting, as for the solver, and gives up its place.
_LONGEST_TURN_SECONDS = 0.05


def in_turns(application: Any) -> Any:
    places = asyncio.Semaphore(_AT_ONCE)

    async def handle(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in settings.MONITORING_PATHS:
            await application(scope, receive, send)
            return
        await places.acquire()
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        turn.add_done_callback(lambda _: places.release())
        timer = loop.call_later(_LONGEST_TURN_SECONDS, turn.cancel)
        try:
            await application(scope, receive, send)
        finally:
            timer.cancel()
            turn.cancel()

    return handle
