"""Which games are on show, across processes.

A process holds a row for each game that one of its devices has on show, and renews them all
together. The newest renewal is the game's lease. A lease that lapses means a crash or an outage,
and says when it began, so the clock can be stopped at that moment afterwards.
"""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games.play.live import writer
from games.play.models import GameRecord, Presence
from games.runtime.batches import Batches
from games.runtime.news import PROCESS
from games.runtime.sql import execute, insert_rows, placeholders
from games.runtime.timestamps import now_ms

RENEW_SECONDS = 5
LEASE_MS = 25_000
_TABLE = Presence._meta.db_table
_EXPECTED = "expected"


def has_lapsed(lease: int | None, now: int) -> bool:
    return lease is not None and now - lease > LEASE_MS


class Leases(NamedTuple):
    anyones: int | None
    other_processes: int | None


def read_leases(game_ids: Sequence[str]) -> dict[str, Leases]:
    """A game that has been deleted is left out."""
    newest = f"SELECT MAX(seen_at) FROM {_TABLE} WHERE game_id = game.id"
    rows = execute(
        f"SELECT id, ({newest}), ({newest} AND process <> %s) "
        f"FROM {GameRecord._meta.db_table} game WHERE id IN ({placeholders(game_ids)})",
        [PROCESS, *game_ids],
    )
    return {game_id: Leases(*leases) for game_id, *leases in rows}


def is_on_show(game_id: str) -> bool:
    return Presence.objects.filter(game=game_id, seen_at__gte=now_ms() - LEASE_MS).exists()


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
    insert_rows(
        Presence,
        ("game_id", "process", "seen_at"),
        [(game_id, process, now) for game_id in game_ids],
        "ON CONFLICT (game_id, process) DO UPDATE SET seen_at = excluded.seen_at",
    )
    return now


def depart(game_ids: Sequence[str], process: str = PROCESS) -> None:
    execute(
        f"DELETE FROM {_TABLE} WHERE game_id IN ({placeholders(game_ids)}) AND process = %s",
        [*game_ids, process],
    )


def clear_lapsed(game_id: str) -> None:
    Presence.objects.filter(game=game_id, seen_at__lt=now_ms() - LEASE_MS).delete()


def renew() -> int:
    """A lapsed row stays lapsed: the time since then must not be charged."""
    now = now_ms()
    Presence.objects.filter(process=PROCESS, seen_at__gte=now - LEASE_MS).update(seen_at=now)
    return now


def deserted_games(most: int) -> list[str]:
    """Games whose every row has lapsed. Lapsed rows of games that live on are dropped."""
    cutoff = now_ms() - LEASE_MS
    lapsed = Presence.objects.filter(seen_at__lt=cutoff)
    if not lapsed.exists():
        return []
    live = Presence.objects.filter(game_id=OuterRef("game_id"), seen_at__gte=cutoff)
    lapsed.filter(Exists(live)).delete()
    return list(lapsed.values_list("game_id", flat=True)[:most])
