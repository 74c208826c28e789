"""The engine counts Unix milliseconds; Django's models hold datetimes."""

import time
from datetime import UTC, datetime, timedelta

# Anything less may be the pause between reading one clock and the other.
SMALLEST_STEP_MS = 500
_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class SystemClock:
    """The wall clock, and whether it has been set. Tests pass in another."""

    def now(self) -> int:
        return now_ms()

    def setting(self) -> int:
        """Stays the same for as long as the clock runs steadily."""
        return (time.time_ns() - time.monotonic_ns()) // 1_000_000

    def step_since(self, setting: int) -> int:
        step = self.setting() - setting
        return step if abs(step) >= SMALLEST_STEP_MS else 0


SYSTEM_CLOCK = SystemClock()


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND
