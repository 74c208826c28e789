"""Who is in a room before the deal. An open page or a request counts as being there."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.races.models import BEFORE_THE_DEAL, Racer
from games.runtime.messaging import pubsub

AWAY_AFTER = timedelta(seconds=15)
# Someone who is reloading the page as the countdown ends is still dealt in.
RELOAD_TIME = timedelta(seconds=3)


def is_away(seen_at: datetime, *, by_token: bool, allowance: timedelta = timedelta()) -> bool:
    """A script has no page to keep open, so it is never away."""
    return not by_token and seen_at <= timezone.now() - AWAY_AFTER - allowance


def present() -> QuerySet[Racer]:
    """The racers who are not away."""
    return Racer.objects.filter(Q(by_token=True) | Q(seen_at__gt=timezone.now() - AWAY_AFTER))


def host_among(seen: list[datetime]) -> int:
    """The earliest arrival who is still there, by place in the order of arrival."""
    present = (index for index, moment in enumerate(seen) if not is_away(moment, by_token=False))
    return next(present, 0)


def mark_present(race_id: str, player_ids: Iterable[int]) -> None:
    _waiting(race_id).filter(player__in=player_ids).update(seen_at=timezone.now())


def mark_away(race_id: str, player_id: int) -> None:
    if _waiting(race_id).filter(player=player_id).update(seen_at=timezone.now() - AWAY_AFTER):
        pubsub.publish("race", race_id)


def _waiting(race_id: str) -> QuerySet[Racer]:
    return Racer.objects.filter(race=race_id, race__status__in=BEFORE_THE_DEAL)
