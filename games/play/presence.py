"""Who is at a table, across processes.

A process holds a row for each game that one of its devices has on show, and renews them all
together. The newest renewal is the game's lease. A lease that lapses means a crash or an outage,
and says when it began, so the clock can be stopped at that moment afterwards.
"""

from django.db.models import Exists, OuterRef

from games.engine.refusal import Refusal
from games.play.models import GameRecord, Presence
from games.runtime.news import PROCESS
from games.runtime.sql import execute, insert_rows
from games.runtime.timestamps import now_ms

RENEW_SECONDS = 5
LEASE_MS = 25_000
_TABLE = Presence._meta.db_table
_EXPECTED = "expected"


def has_lapsed(lease: int | None, now: int) -> bool:
    return lease is not None and now - lease > LEASE_MS


def read_lease(game_id: str, *, others_only: bool) -> int | None:
    rows = execute(
        f"SELECT (SELECT MAX(seen_at) FROM {_TABLE} WHERE game_id = game.id AND process <> %s) "
        f"FROM {GameRecord._meta.db_table} game WHERE id = %s",
        [PROCESS if others_only else "", game_id],
    )
    if not rows:
        raise Refusal("not_found", "This game has been deleted.")
    lease: int | None = rows[0][0]
    return lease


def expect(game_id: str) -> None:
    """A lease for a device whose socket is about to open, which lapses if it never does."""
    _hold(game_id, _EXPECTED)


def arrive(game_id: str, *, expected: bool) -> int:
    if expected:
        depart(game_id, _EXPECTED)
    return _hold(game_id, PROCESS)


def _hold(game_id: str, process: str) -> int:
    now = now_ms()
    insert_rows(
        Presence,
        ("game_id", "process", "seen_at"),
        [(game_id, process, now)],
        "ON CONFLICT (game_id, process) DO UPDATE SET seen_at = excluded.seen_at",
    )
    return now


def depart(game_id: str, process: str = PROCESS) -> None:
    execute(f"DELETE FROM {_TABLE} WHERE game_id = %s AND process = %s", [game_id, process])


def clear_lapsed(game_id: str) -> None:
    Presence.objects.filter(game_id=game_id, seen_at__lt=now_ms() - LEASE_MS).delete()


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
