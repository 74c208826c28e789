"""Runs the solver in a child process, so that a search or a compile never holds up a move.

The child starts when it is wanted and exits when it is idle. Hints, analyses and imports each have
a thread in it, in that order of priority, and a queue in which askers take turns.
"""

import logging
import threading
import time
from collections.abc import Hashable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, NamedTuple

from games.engine.shared.rules.position import Position
from games.runtime.solving.child import Child, SolverStopped
from games.runtime.solving.rating import Rated
from games.runtime.solving.turns import Turns
from games.runtime.solving.worker import Call
from games.solver.results import Appraisal, Shortest, Solution, Verdict

__all__ = ["ANALYSES", "HINTS", "Call", "Rated", "SolverStopped", "solver"]

_ANSWERS_KEPT = 1_000
# A warm-up starts no child this soon after the last start, since that one must have failed.
_REST_SECONDS = 60

logger = logging.getLogger(__name__)


class Work(NamedTuple):
    # The lowest is the most urgent.
    urgency: int
    # If a search takes longer, the child is assumed to be short of memory, and is ended.
    most_seconds: float


HINTS = Work(0, 20)
ANALYSES = Work(1, 60)
IMPORTS = Work(2, 900)


class _Question(NamedTuple):
    call: Call
    keep: bool
    answer: "Future[Any]"


class Solver:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._starting = threading.Lock()
        self._child: Child | None = None
        self._queues: dict[Work, Turns[_Question]] = {}
        self._answers: dict[Call, object] = {}

    @property
    def is_loading(self) -> bool:
        return bool(self._child and not self._child.ended and self._child.ready_at is None)

    def warm_up(self) -> None:
        """Have the child ready for a question that may come soon."""
        child = self._child
        if child and (child.keep() or time.monotonic() < child.started_at + _REST_SECONDS):
            return
        with suppress(SolverStopped):
            self._running_child()

    def hint_line(self, asker: Hashable, position: Position, autoplay: bool) -> "Future[Solution]":
        call = Call("games.solver.api:hint_line", (position,), (("autoplay", autoplay),))
        return self.ask(HINTS, asker, call, keep=True)

    def verdict(self, work: Work, asker: Hashable, position: Position) -> "Future[Verdict]":
        return self.ask(work, asker, Call("games.solver.api:verdict", (position,)), keep=True)

    def appraise(self, asker: Hashable, position: Position) -> "Future[Appraisal]":
        call = Call("games.solver.api:appraise", (position,))
        return self.ask(ANALYSES, asker, call, keep=True)

    def shortest_line(self, asker: Hashable, position: Position) -> "Future[Shortest]":
        """It can take a second, which no hint should wait for."""
        call = Call("games.solver.api:shortest_line", (position,))
        return self.ask(ANALYSES, asker, call, keep=True)

    def rate(self, layouts: dict[int, str]) -> "Future[dict[int, Rated]]":
        """Several deals by number. One of Microsoft's has an empty layout."""
        return self.ask(IMPORTS, None, Call("games.runtime.solving.rating:rate_each", (layouts,)))

    def ask(self, work: Work, asker: Hashable, call: Call, *, keep: bool = False) -> "Future[Any]":
        """With `keep`, the answer is remembered for whoever asks the same."""
        question = _Question(call, keep, Future())
        if (kept := self._recall(question)) is not None:
            question.answer.set_result(kept)
        else:
            self._queue_for(work).add(asker, question)
        return question.answer

    def _queue_for(self, work: Work) -> Turns[_Question]:
        with self._lock:
            if work not in self._queues:
                self._queues[work] = Turns()
                threading.Thread(target=self._serve, args=[work], daemon=True).start()
            return self._queues[work]

    def _serve(self, work: Work) -> None:
        while True:
            with self._queues[work].next_turn() as question:
                if question.answer.set_running_or_notify_cancel():
                    try:
                        question.answer.set_result(self._find_answer(work, question))
                    except Exception as error:
                        question.answer.set_exception(error)

    def _find_answer(self, work: Work, question: _Question) -> object:
        # It may have been answered for someone else while this asker waited.
        if (found := self._recall(question)) is not None:
            return found
        found = self._running_child().send(work.urgency, question.call, work.most_seconds).result()
        if question.keep:
            with self._lock:
                self._answers[question.call] = found
                if len(self._answers) > _ANSWERS_KEPT:
                    del self._answers[next(iter(self._answers))]
        return found

    def _recall(self, question: _Question) -> object | None:
        return self._answers.get(question.call) if question.keep else None

    def _running_child(self) -> Child:
        with self._starting:
            if not (self._child and self._child.keep()):
                try:
                    self._child = Child()
                except OSError as error:
                    logger.warning("The solver could not start: %s", error)
                    raise SolverStopped from error
            return self._child


solver = Solver()
