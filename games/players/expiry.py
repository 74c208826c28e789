"""Clears away guests and sessions that nobody has used for long, and deleted players."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.players.models import ExpiryClock, Player
from games.runtime.database import contention

GUESTS_KEPT_FOR = timedelta(days=30)
# The task is hourly, so after downtime the expiry clock gains an hour each hour.
_LARGEST_STEP = timedelta(hours=2)
_BETWEEN_STEPS = timedelta(minutes=50)


def clear_expired() -> None:
    now = _step_clock()
    stale = Player.objects.filter(is_guest=True, last_login__lt=now - GUESTS_KEPT_FOR)
    # One at a time, so that no transaction holds the database for long.
    for guest in list(stale[:5000]):
        guest.delete()
        contention.let_others_write()
    Session.objects.filter(expire_date__lt=now).delete()


def finish_deletions() -> None:
    """Finishes the deletions that a crash or an outage cut short."""
    for player in Player.objects.filter(deleted_at__lt=timezone.now() - timedelta(minutes=1)):
        player.finish_deletion()


def _step_clock() -> datetime:
    """The time, except that it follows a jump forward only in small steps."""
    now = timezone.now()
    clock, _ = ExpiryClock.objects.get_or_create(pk=1, defaults={"shows": now, "stepped_at": now})
    # However many processes run the task, and however often they restart.
    if abs(now - clock.stepped_at) >= _BETWEEN_STEPS:
        clock.shows, clock.stepped_at = min(now, clock.shows + _LARGEST_STEP), now
        clock.save()
    return min(now, clock.shows)
