"""A queue in which askers take turns."""

import threading
import time
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from games.engine.phrases import phrase
from games.engine.refusal import Refusal

T = TypeVar("T")

MOST_FROM_ONE_ASKER = 32
MOST_WAITING = 256
_HALF_LIFE_SECONDS = 10


class Turns(Generic[T]):
    """The next turn goes to the asker who has had the least time lately."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[Hashable, deque[T]] = {}
        self._seconds_had: dict[Hashable, float] = {}
        self._faded_at = time.monotonic()

    def add(self, asker: Hashable, item: T) -> None:
        with self._changed:
            own = self._waiting.get(asker, deque())
            in_all = sum(map(len, self._waiting.values()))
            if len(own) >= MOST_FROM_ONE_ASKER or in_all >= MOST_WAITING:
                raise Refusal("unavailable", phrase("The solver is busy. Try again in a moment."))
            self._waiting.setdefault(asker, own).append(item)
            self._changed.notify()

    @contextmanager
    def next_turn(self) -> Iterator[T]:
        """Waits for an item. The time spent in the block is charged to its asker."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            self._fade()
            asker = min(self._waiting, key=lambda each: self._seconds_had.get(each, 0))
            item = self._waiting[asker].popleft()
            if not self._waiting[asker]:
                del self._waiting[asker]
        began = time.monotonic()
        yield item
        self._seconds_had[asker] = self._seconds_had.get(asker, 0) + time.monotonic() - began

    def _fade(self) -> None:
        now = time.monotonic()
        share = 0.5 ** ((now - self._faded_at) / _HALF_LIFE_SECONDS)
        self._seconds_had = {
            asker: had * share for asker, had in self._seconds_had.items() if had * share > 0.001
        }
        self._faded_at = now
