"""Keeps clocks, leases and live games up to date when no command does."""

import asyncio
import time

from django.conf import settings
from django.utils import timezone

from games.play.live import log, presence, registry
from games.play.live.next_action import OwnPresence, is_attended
from games.play.live.registry import live_games
from games.play.models import GameRecord
from games.runtime import background
from games.runtime.database import pools
from games.runtime.timestamps import SYSTEM_CLOCK

_IDLE_SECONDS = 30
_AT_ONCE = 200
# Its own thread: a renewal that waited behind other housekeeping would pause every game.
_renewals = pools.ThreadPool("renewals", 1)


async def renew_leases() -> None:
    present = [live for live in live_games.values() if live.own_presence is not OwnPresence.NONE]
    if not present:
        return
    now = await _renewals.run(presence.renew)
    for index, live in enumerate(present):
        if index % _AT_ONCE == 0:
            await asyncio.sleep(0)
        attended = live.own_presence is OwnPresence.STORED and is_attended(live.game, live.on_show)
        if attended and not presence.has_lapsed(live.leases.anyones, now):
            live.leases = presence.Leases(now, live.leases.other_processes)
        # Finishes whatever an outage interrupted.
        if live.leases.anyones != now or live.behind:
            background.spawn(live.refresh())


def renew_last_leases() -> None:
    """Once the event loop has stopped."""
    if any(live.own_presence is OwnPresence.STORED for live in live_games.values()):
        presence.renew()


async def end_overdue_and_deserted_games() -> None:
    await _follow_clock_step()
    for record in await pools.housekeeping.run(_overdue_or_deserted):
        await background.logged(registry.live_game(record).refresh())


def _overdue_or_deserted() -> list[GameRecord]:
    overdue = GameRecord.objects.filter(deadline__lte=timezone.now())[:_AT_ONCE]
    return [*overdue, *GameRecord.objects.filter(pk__in=presence.deserted_games(_AT_ONCE))]


async def _follow_clock_step() -> None:
    """When the system clock is set, each running game logs by how much, on show or not."""
    if not (sighting := SYSTEM_CLOCK.unfollowed_step()):
        return
    running = GameRecord.objects.filter(ended_at=None, status="playing")
    for record in await pools.housekeeping.run(list, running):
        registry.live_game(record)
    for live in list(live_games.values()):
        await background.logged(live.refresh())
    await pools.housekeeping.run(presence.pull_back)
    SYSTEM_CLOCK.followed = sighting


async def catch_up_on_lost_messages() -> None:
    if not settings.CHANNEL_LAYERS:
        return
    seated = [game_id for game_id, live in live_games.items() if live.seats]
    for start in range(0, len(seated), _AT_ONCE):
        versions = await pools.housekeeping.run(log.read_versions, seated[start : start + _AT_ONCE])
        for game_id, version in versions.items():
            if (live := live_games.get(game_id)) and version > live.game.version:
                registry.catch_up(game_id, version)
                if not live.lock.locked():
                    live.follow_others()
        await asyncio.sleep(0.3)


async def forget_idle_games() -> None:
    idle_since = time.monotonic() - _IDLE_SECONDS
    for game_id, live in list(live_games.items()):
        in_use = live.seats or live.own_presence is not OwnPresence.NONE or live.lock.locked()
        if not in_use and live.used_at < idle_since:
            del live_games[game_id]
