"""Links to watch. A game and its restarts hold one key, which shows the one played last."""

from collections.abc import Iterable

from django.db.models import F, Subquery

from games.play.models import GameRecord
from games.runtime.messaging import pubsub
from games.runtime.slugs import random_slug


def share(record: GameRecord) -> str:
    row = GameRecord.objects.filter(pk=record.pk)
    row.filter(share_key="").update(share_key=random_slug(22))
    return row.values_list("share_key", flat=True).get()


def revoke(key: str) -> None:
    if key:
        GameRecord.objects.filter(share_key=key).update(share_key="")
        pubsub.publish("link", key)


def pass_on(old: GameRecord, new: GameRecord) -> None:
    """After a Restart, or its Take back. A link to a game that was won or lost stays with it."""
    if old.share_key and old.deal_id == new.deal_id and old.status not in ("won", "lost"):
        # Read again, in case the link has just been revoked.
        key = GameRecord.objects.filter(pk=old.pk).values("share_key")
        GameRecord.objects.filter(pk=new.pk, share_key="").update(share_key=Subquery(key))
        pubsub.publish("link", old.share_key)


def games_shown_by(keys: Iterable[str]) -> dict[str, GameRecord]:
    games = GameRecord.objects.filter(share_key__in=keys, player__deleted_at=None)
    latest_last = games.order_by(F("ended_at").asc(nulls_last=True), "started_at")
    return {record.share_key: record for record in latest_last}
