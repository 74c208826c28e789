"""Runs the solver in a child process, so that a search or a compile never holds up a move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, NamedTuple

from games.engine import boards, dealing
from games.engine.position import Position
from games.engine.refusal import Refusal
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
        with self._lock:
            try:
                future = self._running().submit(work, *args, **kwargs)
            except BrokenProcessPool:
                self._pool = None
                future = self._running().submit(work, *args, **kwargs)
        future.add_done_callback(lambda _: self._places.release())
        return future

    def _running(self) -> ProcessPoolExecutor:
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _start_child, (self._niceness,))
        return self._pool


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
    from games.solver import api, numbering

    rated = {}
    for number, layout in layouts.items():
        position = boards.read_board(layout) if layout else dealing.deal(number)
        verdict, rating, par, _ = api.appraise(position)
        microsofts = numbering.deal_number(position) if layout else number
        rated[number] = Rated(
            microsofts or number, "" if microsofts else layout, verdict, rating, par
        )
    return rated


solver = SolverProcess(niceness=5, longest_queue=64)
