"""Spreads searches over several cores."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def processes(jobs: int) -> Executor:
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_ctrl_c_to_parent)


def in_order(
    workers: Executor, work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int
) -> Iterator[_Result]:
    """Like `workers.map`, but it queues only so many items ahead, and ends the workers."""
    running: deque[Future[_Result]] = deque()
    try:
        for item in items:
            running.append(workers.submit(work, item))
            if len(running) > ahead:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        workers.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
