"""Virtual time, for the wall clock, the steady clock and the event loop together."""

import asyncio
import math
import time
from datetime import UTC, datetime, timedelta

from django.utils import timezone

_START = datetime(2030, 1, 7, tzinfo=UTC)
START_MS = int(_START.timestamp()) * 1000
_passed_ms = 0


def now():
    return START_MS + _passed_ms


def set_to(moment):
    global _passed_ms
    _passed_ms = max(_passed_ms, moment - START_MS)


def install():
    """Before the site is imported, since its models keep `timezone.now` as a default."""
    time.time = lambda: now() / 1000
    time.time_ns = lambda: now() * 1_000_000
    time.monotonic = lambda: _passed_ms / 1000
    time.monotonic_ns = lambda: _passed_ms * 1_000_000
    timezone.now = lambda: _START + timedelta(milliseconds=_passed_ms)


class Loop(asyncio.SelectorEventLoop):
    """Knows when it has nothing left to do, in its threads too."""

    def __init__(self):
        super().__init__()
        self._clock_resolution = 1e-4
        self._in_threads = set()

    def run_in_executor(self, executor, func, *args):
        work = super().run_in_executor(executor, func, *args)
        self._in_threads.add(work)
        work.add_done_callback(self._in_threads.discard)
        return work

    def next_timer(self):
        soonest = min(timer.when() for timer in self._scheduled if not timer.cancelled())
        return START_MS + math.ceil(soonest * 1000 - 0.01)

    async def until_idle(self):
        while True:
            await asyncio.sleep(0)
            if self._ready:
                continue
            if self._in_threads:
                await asyncio.wait(self._in_threads)
            elif self.next_timer() > now():
                return
