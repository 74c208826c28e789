"""Puts a player's rows on the boards and takes them off. No other module writes `Best`."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.players.models import Player
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import upsert_rows
from games.runtime.messaging import pubsub
from games.runtime.timestamps import to_ms
from games.scores.boards import bands, definitions
from games.scores.boards.definitions import Entry, StreakRows
from games.scores.daily import days
from games.scores.models import Band, Best, Result, StruckPlayer

_AT_ONCE = 1000


def lock(player_id: int) -> Player:
    """Locks the player until the transaction ends. Call it before changing their board rows."""
    if found := _locked(player_id):
        return found[0]
    raise Player.DoesNotExist


@prepared
def _locked(player_id: int) -> QuerySet[Player]:
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)


def is_listed(player: Player) -> bool:
    return not (player.is_guest or player.deleted_at or _strikes(player.pk))


@prepared
def _strikes(player_id: int) -> QuerySet[StruckPlayer]:
    return StruckPlayer.objects.filter(player=player_id)


@prepared
def _rows_of(player_id: int, keys: list[str]) -> QuerySet[Best, tuple[str, int, int, str]]:
    """The player's row on each of these boards that has one: its board, and then its entry."""
    rows = Best.objects.filter(player=player_id, board__in=keys)
    return rows.values_list("board", "score", "won_at", "result_id")


def place(
    player: Player, results: Sequence[Result] = (), *, streaks: StreakRows | None = None
) -> None:
    """Improves a listed player's rows by these results, and sets those of `streaks` as given."""
    streaks = streaks or {}
    best: dict[str, Entry] = {}
    for result in results:
        for board in definitions.boards_of(result):
            entry = (board.score(result), to_ms(result.won_at), result.pk)
            best[board.key] = min(entry, best.get(board.key, entry))
    if not (keys := [*best, *streaks]) or not is_listed(player):
        return
    for start in range(0, len(keys), _AT_ONCE):
        some = keys[start : start + _AT_ONCE]
        old = {row[0]: row[1:] for row in _rows_of(player.pk, some)}
        new = {
            key: streaks[key] if key in streaks else min(best[key], old.get(key, best[key]))
            for key in some
        }
        if changed := {key: entry for key, entry in new.items() if entry != old.get(key)}:
            _write(player, changed, [(key, old[key][0]) for key in changed if key in old])


def _write(player: Player, rows: dict[str, Entry | None], replaced: list[tuple[str, int]]) -> None:
    if emptied := [key for key, entry in rows.items() if not entry]:
        player.bests.filter(board__in=emptied).delete()
    kept = {key: entry for key, entry in rows.items() if entry}
    stored = [(player.pk, key, *entry) for key, entry in kept.items()]
    upsert_rows(Best, ("player_id", "board"), ("score", "won_at", "result_id"), stored)
    bands.recount(added=[(key, score) for key, (score, _, _) in kept.items()], removed=replaced)
    pubsub.publish("boards", None)


def remove(player: Player) -> None:
    bands.recount(added=[], removed=player.bests.values_list("board", "score"))
    player.bests.all().delete()


def clear_past_boards() -> None:
    today = days.today()
    for period in ("today", "week"):
        current = definitions.span_of(period, today)
        for rows in (Best.objects, Band.objects):
            past = rows.filter(board__gte=current[0] + "0", board__lt=current)
            while keys := list(past.values_list("pk", flat=True)[:_AT_ONCE]):
                rows.filter(pk__in=keys).delete()
