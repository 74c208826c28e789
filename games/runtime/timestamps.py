"""The engine counts Unix milliseconds; Django's models hold datetimes."""

import time
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

# Anything less may be the pause between reading one clock and the other.
SMALLEST_STEP_MS = 500
_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Sighting(NamedTuple):
    """That the clock had this setting at this steady time."""

    setting: int
    steady: int


class SystemClock:
    """The wall clock, and whether it has been set. Tests pass in another."""

    def __init__(self) -> None:
        # The last that every running game is known to have taken into account.
        self.followed = self.sighting()

    def now(self) -> int:
        return now_ms()

    def steady(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def setting(self) -> int:
        """Stays the same for as long as nobody sets the clock."""
        return self.now() - self.steady()

    def sighting(self) -> Sighting:
        return Sighting(self.setting(), self.steady())

    def has_shown(self, moment: int, since: Sighting) -> bool:
        """Whether the moment, as the clock is now set, lies between that sighting and now."""
        age, unwatched = self.now() - moment, self.steady() - since.steady
        return -SMALLEST_STEP_MS <= age <= unwatched + SMALLEST_STEP_MS

    def step_since(self, setting: int, now: int | None = None) -> int:
        """Given `now`, the answer is for that reading, even if the clock has been set since."""
        step = (self.now() if now is None else now) - self.steady() - setting
        return step if abs(step) >= SMALLEST_STEP_MS else 0


SYSTEM_CLOCK = SystemClock()


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND
