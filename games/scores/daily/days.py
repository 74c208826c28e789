"""The site's days, by which the daily deal and the boards turn.

They follow FREECELL_TIME_ZONE. When that changes, the day in progress still ends when players were
told it would. The next day or two are then longer or shorter, so that none is skipped or repeated.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.scores.models import DailyTry, ZoneChange

_DAY = timedelta(days=1)
_SHORTEST_DAY = timedelta(hours=12)


class Calendar:
    def __init__(self, changes: Sequence[ZoneChange]) -> None:
        self._last = changes[-1] if changes else None
        self._earlier = Calendar(changes[:-1]) if changes else None
        self.zone = self._last.zone if self._last else "UTC"

    def start_of(self, day: date) -> datetime:
        midnight = datetime.combine(day, time(), ZoneInfo(self.zone)).astimezone(UTC)
        if not (self._last and self._earlier and (first := self._last.first_day)):
            return midnight
        if day <= first:
            return self._earlier.start_of(day)
        return max(midnight, self._earlier.start_of(first) + (day - first).days * _SHORTEST_DAY)

    def day_of(self, moment: datetime) -> date:
        # No zone is more than a day ahead of UTC.
        day = moment.astimezone(UTC).date() + _DAY
        while self.start_of(day) > moment:
            day -= _DAY
        return day


@cache
def _calendar() -> Calendar:
    return Calendar(list(ZoneChange.objects.order_by("pk")))


def start_of(day: date) -> datetime:
    return _calendar().start_of(day)


def end_of(day: date) -> datetime:
    return start_of(day + _DAY)


def day_of(moment: datetime) -> date:
    return _calendar().day_of(moment)


def today() -> date:
    return day_of(timezone.now())


def follow_time_zone_setting() -> None:
    """At each start. A site whose daily deal has never been played changes at once."""
    if _calendar().zone != settings.TIME_ZONE:
        first_day = today() + _DAY if DailyTry.objects.exists() else None
        ZoneChange.objects.create(zone=settings.TIME_ZONE, first_day=first_day)
        _calendar.cache_clear()
