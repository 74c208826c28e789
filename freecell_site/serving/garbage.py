"""When Python's collector runs. Each run stops every move, for longer with more connections."""

import gc
from collections.abc import Sized
from time import monotonic

from games.runtime.background import PeriodicTask

_NEVER = 2**30
_CROWD = 2500
_YOUNG, _YOUNG_IN_A_CROWD = 5000, 100
_YOUNG_RUNS_WORTH_A_FULL_ONE = 5


def take_over(connections: Sized) -> PeriodicTask:
    """Call once everything is imported. Returns the task that runs the collector from then on."""
    gc.freeze()
    gc.set_threshold(_YOUNG, 0, _NEVER)
    collected_at = monotonic()

    async def collect() -> None:
        nonlocal collected_at
        # Python counts objects made less objects freed, and each message frees as many as it makes.
        # So a crowd gathers many thousands of young objects while that count stays low.
        gc.set_threshold(_YOUNG if len(connections) < _CROWD else _YOUNG_IN_A_CROWD, 0, _NEVER)
        # A full run takes about 0.1 ms a connection, so these get a five-hundredth of the time.
        is_due = monotonic() - collected_at > 10 + len(connections) / 20
        if is_due and gc.get_count()[2] > _YOUNG_RUNS_WORTH_A_FULL_ONE:
            gc.collect()
            collected_at = monotonic()

    return collect
