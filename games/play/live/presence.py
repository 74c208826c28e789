"""Which games are on show, across processes.

A process holds a presence row for each game that one of its devices has on show, and renews one
heartbeat row of its own. A game's lease is the latest time in its rows and their heartbeats.
A lease that lapses means a crash or an outage, and says when that began.
"""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Greatest

from games.play.live import writer
from games.play.models import GameRecord, Heartbeat, Presence
from games.runtime.database.batches import Batches
from games.runtime.database.pools import ThreadPool
from games.runtime.database.sql import execute, fetch, placeholders, upsert_rows
from games.runtime.messaging.pubsub import PROCESS
from games.runtime.slugs import random_slug
from games.runtime.timestamps import now_ms

RENEW_SECONDS = 5
LEASE_MS = 25_000
_TABLE = Presence._meta.db_table
_EXPECTED = "expected"
_clearing = ThreadPool("clearing", 1)


def has_lapsed(lease: int | None, now: int) -> bool:
    return lease is not None and now - lease > LEASE_MS


class Leases(NamedTuple):
    anyones: int | None
    other_processes: int | None


def read_leases(game_ids: Sequence[str]) -> dict[str, Leases]:
    """A game that has been deleted is left out."""
    newest = (
        "SELECT MAX(CASE WHEN beat.seen_at > seen.seen_at THEN beat.seen_at ELSE seen.seen_at END) "
        f"FROM {_TABLE} seen LEFT JOIN {Heartbeat._meta.db_table} beat USING (process) "
        "WHERE game_id = game.id"
    )
    rows = fetch(
        f"SELECT id, ({newest}), ({newest} AND process <> %s) "
        f"FROM {GameRecord._meta.db_table} game WHERE id IN ({placeholders(game_ids)})",
        [PROCESS, *game_ids],
    )
    return {game_id: Leases(*leases) for game_id, *leases in rows}


def is_on_show(game_id: str) -> bool:
    return Presence.objects.filter(~_lapsed(), game=game_id).exists()


def expect(game_id: str) -> None:
    """A lease for a device whose socket is about to open, which lapses if it never does."""
    _hold([game_id], _EXPECTED)


def arrive(game_id: str) -> Awaitable[int]:
    """From the event loop. Gives the new lease."""
    return _arrivals.add(game_id)


@Batches
async def _arrivals(game_ids: list[str]) -> list[int]:
    in_order = sorted(set(game_ids))

    def hold() -> int:
        depart(in_order, _EXPECTED)
        return _hold(in_order, PROCESS)

    return [await writer.run(in_order[0], hold)] * len(game_ids)


def _hold(game_ids: Sequence[str], process: str) -> int:
    now = now_ms()
    rows = [(game_id, process, now) for game_id in game_ids]
    upsert_rows(Presence, ("game_id", "process"), ("seen_at",), rows)
    return now


def depart(game_ids: Sequence[str], process: str = PROCESS) -> None:
    execute(
        f"DELETE FROM {_TABLE} WHERE game_id IN ({placeholders(game_ids)}) AND process = %s",
        [*game_ids, process],
    )


def clear_lapsed(game_id: str) -> Awaitable[None]:
    """From the event loop."""
    return _clearings.add(game_id)


@Batches
async def _clearings(game_ids: list[str]) -> list[None]:
    # Not in the writer's transaction, which must lock one game after another.
    await _clearing.run(lambda: Presence.objects.filter(_lapsed(), game__in=game_ids).delete())
    return [None] * len(game_ids)


def renew() -> int:
    now = now_ms()
    cutoff = now - LEASE_MS
    own = Heartbeat.objects.filter(pk=PROCESS)
    if own.filter(seen_at__gte=cutoff).update(seen_at=now):
        return now
    with transaction.atomic():
        # Detach lapsed rows from this heartbeat. Renewing them would charge for the outage.
        last = own.values_list("seen_at", flat=True).first() or 0
        lapsed = Presence.objects.filter(process=PROCESS, seen_at__lt=cutoff)
        lapsed.update(process=random_slug(), seen_at=Greatest("seen_at", last))
        Heartbeat.objects.update_or_create(pk=PROCESS, defaults={"seen_at": now})
        unused = Heartbeat.objects.exclude(pk__in=Presence.objects.values("process"))
        unused.filter(seen_at__lt=cutoff).delete()
    return now


def pull_back() -> None:
    """Once the clock has been set back. A lease that bore the old time would lapse too late."""
    now = now_ms()
    for model in (Heartbeat, Presence):
        ahead = model.objects.filter(seen_at__gt=now)
        # A row at a time, so as not to deadlock with a writer that is taking leases again.
        for key in ahead.values_list("pk", flat=True):
            ahead.filter(pk=key).update(seen_at=now)


def deserted_games(most: int) -> list[str]:
    """Games whose every row has lapsed. Lapsed rows of games that live on are dropped."""
    lapsed = Presence.objects.filter(_lapsed())
    if not lapsed.exists():
        return []
    lapsed.filter(Exists(Presence.objects.filter(~_lapsed(), game=OuterRef("game")))).delete()
    return list(lapsed.values_list("game_id", flat=True)[:most])


def _lapsed() -> Q:
    cutoff = now_ms() - LEASE_MS
    beating = Heartbeat.objects.filter(seen_at__gte=cutoff).values("pk")
    return Q(seen_at__lt=cutoff) & ~Q(process__in=beating)
