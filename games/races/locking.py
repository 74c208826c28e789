"""Each change to a race locks its row, and is published."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.races.models import Race
from games.runtime.messaging import pubsub


def not_found() -> Refusal:
    return Refusal("not_found", phrase("There is no such race, or it has been cleared away."))


@contextmanager
def changing(race_id: str) -> Iterator[Race]:
    with transaction.atomic():
        race = Race.objects.select_for_update(no_key=True).filter(pk=race_id).first()
        if not race:
            raise not_found()
        yield race
        race.active_at = timezone.now()
        race.save()
        pubsub.publish("series", race.series)
