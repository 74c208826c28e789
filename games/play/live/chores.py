"""Keeps clocks, leases and cached tables true when no command does."""

import asyncio
import time

from django.conf import settings
from django.utils import timezone

from games.play.live import log, presence, tables
from games.play.live.tables import open_tables
from games.play.models import GameRecord
from games.runtime import background, lanes

_IDLE_SECONDS = 30
_AT_ONCE = 200

# Its own thread: a renewal that waited behind other housekeeping would pause every game.
_renewals = lanes.Lane("renewals", 1)


async def renew_leases() -> None:
    held = [table for table in open_tables.values() if table.present]
    if not held:
        return
    now = await _renewals.run(presence.renew)
    for index, table in enumerate(held):
        if index % _AT_ONCE == 0:
            await asyncio.sleep(0)
        if table.present and table.attended and not presence.has_lapsed(table.lease, now):
            table.lease = now
        # Finishes whatever an outage interrupted.
        if table.lease != now or table.behind:
            background.spawn(table.refresh())


async def end_overdue_and_deserted_games() -> None:
    for record in await lanes.housekeeping.run(_overdue_or_deserted):
        await background.logged(tables.table_for(record).refresh())


def _overdue_or_deserted() -> list[GameRecord]:
    overdue = GameRecord.objects.filter(deadline__lte=timezone.now())[:_AT_ONCE]
    return [*overdue, *GameRecord.objects.filter(pk__in=presence.deserted_games(_AT_ONCE))]


async def catch_up_on_lost_news() -> None:
    if not settings.CHANNEL_LAYERS:
        return
    seated = [game_id for game_id, table in open_tables.items() if table.seats]
    for start in range(0, len(seated), _AT_ONCE):
        versions = await lanes.housekeeping.run(log.read_versions, seated[start : start + _AT_ONCE])
        for game_id, version in versions.items():
            table = open_tables.get(game_id)
            if table and version > table.game.version and not table.lock.locked():
                table.behind = True
                background.spawn(table.refresh())
        await asyncio.sleep(0.3)


async def close_idle_tables() -> None:
    idle_since = time.monotonic() - _IDLE_SECONDS
    for game_id, table in list(open_tables.items()):
        in_use = table.seats or table.present or table.lock.locked()
        if not in_use and table.used_at < idle_since:
            del open_tables[game_id]
