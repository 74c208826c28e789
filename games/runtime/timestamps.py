"""The engine counts Unix milliseconds; Django's models hold datetimes."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from games.runtime.slugs import random_slug

# Anything less may be the pause between reading one clock and the other.
SMALLEST_STEP_MS = 500
_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def _name_machine() -> str:
    """The same for all processes that share a steady clock, as a host's containers do."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text()[:8]
    except OSError:
        # A host's name would outlast a reboot, so each process counts as a machine.
        return random_slug()


class Sighting(NamedTuple):
    """The wall clock's setting, as observed at one monotonic (steady) time."""

    setting: int
    steady: int


class SystemClock:
    """The wall clock, and whether it has been set. Tests pass in another."""

    def __init__(self) -> None:
        self.machine = _name_machine()
        # The last setting that every running game is known to have taken into account.
        self.followed = self.sighting()
        # The steady time at which the clock was last found to have that setting still.
        self._checked = self.followed.steady

    def now(self) -> int:
        return now_ms()

    def steady(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def setting(self) -> int:
        """Stays the same for as long as nobody sets the clock."""
        return self.now() - self.steady()

    def sighting(self) -> Sighting:
        return Sighting(self.setting(), self.steady())

    def unfollowed_step(self) -> Sighting | None:
        """The new setting, if there is one. Make it `followed` once the games have logged it."""
        sighting = self.sighting()
        if self.step_since(self.followed.setting):
            return sighting
        self._checked = sighting.steady
        return None

    def has_just_shown(self, moment: int) -> bool:
        """Whether the moment falls between the last check and now, by the present setting."""
        unwatched = self.steady() - max(self._checked, self.followed.steady)
        return -SMALLEST_STEP_MS <= self.now() - moment <= unwatched + SMALLEST_STEP_MS

    def step_since(self, setting: int, now: int | None = None) -> int:
        """Given `now`, the answer is for that reading, even if the clock has been set since."""
        step = (self.now() if now is None else now) - self.steady() - setting
        return step if abs(step) >= SMALLEST_STEP_MS else 0


SYSTEM_CLOCK = SystemClock()


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def from_ms(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND
