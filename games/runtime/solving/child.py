"""The server's handle on one child process, from its start to its exit."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.runtime.solving.worker import Call

IDLE_SECONDS = 90
# Long enough to compile the solver on a small, busy host.
LOADING_SECONDS = 900

_LOADING = -1
_START = "from games.runtime.solving.worker import main; main()"

logger = logging.getLogger(__name__)


class SolverStopped(Refusal):
    """The solver ran out of memory or of time, or could not start."""

    def __init__(self) -> None:
        super().__init__("unavailable", phrase("The solver stopped. Try again."))


class Child:
    def __init__(self) -> None:
        self.ended = False
        # When its machine code was loaded. On a new install, that follows a compile.
        self.ready_at: float | None = None
        self.started_at = self.used_at = time.monotonic()
        self._lock = threading.Lock()
        self._writing = threading.Lock()
        # By urgency: the call in progress, when it began, and the seconds that it may take.
        self._running: dict[int, tuple[Future[Any], float, float]] = {}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self.send(_LOADING, Call("games.solver.api:warm_up"), LOADING_SECONDS)
        for watch in (self._read_answers, self._watch_time):
            threading.Thread(target=watch, name="solver", daemon=True).start()

    def keep(self) -> bool:
        """Put off its exit. False if it is too late."""
        with self._lock:
            self.used_at = time.monotonic()
            return not self.ended

    def send(self, urgency: int, call: Call, seconds: float) -> "Future[Any]":
        """One call at a time for each urgency."""
        answer: Future[Any] = Future()
        with self._lock:
            if self.ended:
                raise SolverStopped
            self._running[urgency] = answer, time.monotonic(), seconds
        assert self._process.stdin
        # A broken pipe is a dead child, which the reader reports.
        with self._writing, suppress(OSError, ValueError):
            self._process.stdin.write(pickle.dumps((urgency, call)))
            self._process.stdin.flush()
        return answer

    def _read_answers(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError, OSError), self._process:
            while True:
                self._deliver(*pickle.load(self._process.stdout))
        with self._lock:
            self.ended = True
        if self._running:
            logger.warning("The solver stopped, with status %s.", self._process.poll())
        for answer, _, _ in self._running.values():
            answer.set_exception(SolverStopped())

    def _deliver(self, urgency: int, result: object, fault: str | None) -> None:
        with self._lock:
            answer, _, _ = self._running.pop(urgency)
            self.used_at = time.monotonic()
        if urgency == _LOADING:
            self.ready_at = self.used_at
        if fault:
            logger.warning("The solver failed: %s", fault)
            answer.set_exception(SolverStopped())
        else:
            answer.set_result(result)

    def _watch_time(self) -> None:
        while not self.ended:
            time.sleep(0.5)
            with self._lock:
                if time.monotonic() > self._end_due():
                    if self._running:
                        logger.warning("The solver is over its time: memory or CPU is short.")
                    self.ended = True
                    self._process.kill()

    def _end_due(self) -> float:
        if self.ready_at is None:
            return self.started_at + LOADING_SECONDS
        limits = [max(began, self.ready_at) + most for _, began, most in self._running.values()]
        return min(limits, default=self.used_at + IDLE_SECONDS)
