"""Deals races whose countdown has ended, and clears rooms that stand idle."""

import asyncio
from datetime import datetime, timedelta

from django.utils import timezone

from games.races import rooms
from games.races.models import Race
from games.runtime import background
from games.runtime.database import pools


async def time_countdowns() -> None:
    """Every process times every countdown, so none depends on the process that began it."""
    soon = Race.objects.filter(
        status=Race.Status.COUNTDOWN, starts_at__lt=timezone.now() + timedelta(seconds=1.2)
    )
    for race_id, starts_at in await pools.reads.run(list, soon.values_list("pk", "starts_at")):
        assert starts_at
        background.spawn(_deal_at(race_id, starts_at))


async def _deal_at(race_id: str, moment: datetime) -> None:
    await asyncio.sleep((moment - timezone.now()).total_seconds() + 0.002)
    await pools.reads.run(rooms.deal_if_due, race_id)


def clear_idle_rooms() -> None:
    now = timezone.now()
    idle = Race.objects.filter(active_at__lt=now - rooms.IDLE_FOR)
    idle.filter(status=Race.Status.EXPIRED, active_at__lt=now - timedelta(days=1)).delete()
    idle.filter(status=Race.Status.WAITING).update(status=Race.Status.EXPIRED)
