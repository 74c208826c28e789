"""Runs the solver in a child process, so that a search or a compile never holds up a move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from games.engine.formats.layouts import opening
from games.engine.refusal import Refusal
from games.engine.rules.position import Position
from games.runtime.processes import exit_with_parent
from games.solver.results import Appraisal, Solution, Verdict


class Rated(NamedTuple):
    number: int
    layout: str
    verdict: Verdict
    rating: int | None
    par: int | None


class SolverProcess:
    """One child, one search at a time, and a short queue."""

    def __init__(self, niceness: int, longest_queue: int) -> None:
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(longest_queue)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def warm_up(self) -> "Future[None]":
        return self._submit(_call, "warm_up")

    def hint_line(self, position: Position, *, autoplay: bool) -> "Future[Solution]":
        return self._submit(_call, "hint_line", position, autoplay=autoplay)

    def verdict(self, position: Position) -> "Future[Verdict]":
        return self._submit(_call, "verdict", position)

    def appraise(self, position: Position) -> "Future[Appraisal]":
        return self._submit(_call, "appraise", position)

    def rate(self, layouts: dict[int, str]) -> "Future[dict[int, Rated]]":
        """Several deals by number. One of Microsoft's has an empty layout."""
        return self._submit(_rate_each, layouts)

    def _submit(self, work: Callable[..., Any], *args: Any, **kwargs: Any) -> "Future[Any]":
        if not self._places.acquire(blocking=False):
            raise Refusal("unavailable", "The solver is busy. Try again in a moment.")
        try:
            future = self._hand_over(partial(work, *args, **kwargs))
        except BaseException:
            self._places.release()
            raise
        future.add_done_callback(lambda _: self._places.release())
        return future

    def _hand_over(self, work: Callable[[], Any]) -> "Future[Any]":
        with self._lock:
            try:
                return self._running().submit(work)
            except BrokenProcessPool:
                self._pool = None
                return self._running().submit(work)

    def _running(self) -> ProcessPoolExecutor:
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _start_child, (self._niceness,))
        return self._pool


@contextmanager
def refusing_if_stopped() -> Iterator[None]:
    """Wait for an answer in this block. The next question starts a new child."""
    try:
        yield
    except BrokenProcessPool as error:
        raise Refusal("unavailable", "The solver stopped. Try again.") from error


def _start_child(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent()


def _call(function: str, *args: Any, **kwargs: Any) -> Any:
    # Imported here, so that only the child loads Numba.
    from games.solver import api

    return getattr(api, function)(*args, **kwargs)


def _rate_each(layouts: dict[int, str]) -> dict[int, Rated]:
    from games.engine import numbering
    from games.solver import api

    rated = {}
    for number, layout in layouts.items():
        position = opening(number, layout)
        verdict, rating, par, _ = api.appraise(position)
        microsofts = numbering.deal_number(position) if layout else number
        rated[number] = Rated(
            microsofts or number, "" if microsofts else layout, verdict, rating, par
        )
    return rated


solver = SolverProcess(niceness=5, longest_queue=64)
