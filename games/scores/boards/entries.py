"""Puts a player's rows on the boards and takes them off. No other module writes `Best`."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.deals.models import Level
from games.players.models import Player
from games.runtime.database import contention
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import upsert_rows
from games.runtime.messaging import pubsub
from games.runtime.timestamps import to_ms
from games.scores.boards import bands, definitions
from games.scores.boards.definitions import Entry, Rows
from games.scores.daily import days
from games.scores.models import Band, Best, Result, StruckPlayer

_AT_ONCE = 1000


@prepared
def locked(player_id: int) -> QuerySet[Player]:
    """Deleting the player, or their games, takes the same lock."""
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)


def is_listed(player: Player) -> bool:
    return player.is_active and not (player.is_guest or player.deleted_at or _strikes(player.pk))


@prepared
def _strikes(player_id: int) -> QuerySet[StruckPlayer]:
    return StruckPlayer.objects.filter(player=player_id)


@prepared
def _rows_of(player_id: int, keys: list[str]) -> QuerySet[Best, tuple[str, int, int, str]]:
    """The player's row on each of these boards that has one: its board, and then its entry."""
    rows = Best.objects.filter(player=player_id, board__in=keys)
    return rows.values_list("board", "score", "won_at", "result_id")


def improved(player_id: int, results: Sequence[Result]) -> Rows:
    """The rows that these results would add or improve."""
    best = _best_of(results)
    old = _stored(player_id, list(best))
    return {key: entry for key, entry in best.items() if key not in old or entry < old[key]}


def rebuilt(player_id: int, results: Sequence[Result]) -> Rows:
    """The player's rows from these results alone. Their other stored rows map to None."""
    keys = Best.objects.filter(player=player_id).values_list("board", flat=True)
    return dict.fromkeys(keys) | _best_of(results)


def _best_of(results: Sequence[Result]) -> dict[str, Entry]:
    best: dict[str, Entry] = {}
    for result in results:
        if result.standing == Result.Standing.LISTED:
            for board in definitions.boards_of(result):
                entry = (board.score(result), to_ms(result.won_at), result.pk)
                best[board.key] = min(entry, best.get(board.key, entry))
    return best


def _stored(player_id: int, keys: list[str]) -> dict[str, Entry]:
    parts = (keys[start : start + _AT_ONCE] for start in range(0, len(keys), _AT_ONCE))
    return {row[0]: row[1:] for part in parts for row in _rows_of(player_id, part)}


def place(player_id: int, rows: Rows) -> None:
    """Stores the rows, or removes them if the player is not listed. Call it in a transaction."""
    if not rows:
        return
    if not all(map(is_listed, locked(player_id))):
        rows = dict.fromkeys(rows)
    old = _stored(player_id, list(rows))
    if not (changed := {key: entry for key, entry in rows.items() if entry != old.get(key)}):
        return
    if emptied := [key for key, entry in changed.items() if not entry]:
        Best.objects.filter(player=player_id, board__in=emptied).delete()
    kept = [(key, *entry) for key, entry in changed.items() if entry]
    columns = ("player_id", "board"), ("score", "won_at", "result_id")
    upsert_rows(Best, *columns, [(player_id, *row) for row in kept])
    removed = [(key, old[key][0]) for key in changed if key in old]
    bands.recount(added=[(key, score) for key, score, _, _ in kept], removed=removed)
    pubsub.publish("boards", None)


def clear_lapsed_forms() -> None:
    keys = [definitions.form_board(level).key for level in Level.values]
    lapsed = Best.objects.filter(board__in=keys, won_at__lte=definitions.form_cutoff())
    for player_id in set(lapsed.values_list("player", flat=True)[:_AT_ONCE]):
        with transaction.atomic():
            # Read again under the lock, since the player may just have finished a hand.
            locked(player_id)
            own = lapsed.filter(player=player_id).values_list("board", flat=True)
            place(player_id, dict.fromkeys(own))
        contention.let_others_write()


def clear_past_boards() -> None:
    today = days.today()
    for period in ("today", "week"):
        current = definitions.span_of(period, today)
        for rows in (Best.objects, Band.objects):
            past = rows.filter(board__gte=current[0] + "0", board__lt=current)
            while keys := list(past.values_list("pk", flat=True)[:_AT_ONCE]):
                rows.filter(pk__in=keys).delete()
