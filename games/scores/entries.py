"""Puts a player's rows on the boards and takes them off. No other module writes `Best`."""

from django.db.models import QuerySet

from games.players.models import Player
from games.runtime.prepared import prepared
from games.runtime.sql import upsert_rows
from games.runtime.timestamps import to_ms
from games.scores import bands, boards, days
from games.scores.boards import Entry
from games.scores.models import Band, Best, Result, StruckPlayer

_AT_ONCE = 1000


def hold(player_id: int) -> Player:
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
def rows_of(player_id: int, keys: list[str]) -> QuerySet[Best, tuple[str, int, int, str]]:
    """The player's row on each of these boards that has one: its board, and then its entry."""
    rows = Best.objects.filter(player=player_id, board__in=keys)
    return rows.values_list("board", "score", "won_at", "result_id")


def place(player: Player, results: list[Result]) -> None:
    """On each board, replaces the player's row if one of these results is better."""
    best: dict[str, Entry] = {}
    for result in results:
        for board in boards.boards_of(result):
            entry = (board.score(result), to_ms(result.won_at), result.pk)
            best[board.key] = min(entry, best.get(board.key, entry))
    keys = list(best)
    for start in range(0, len(keys), _AT_ONCE):
        _improve(player, {key: best[key] for key in keys[start : start + _AT_ONCE]})


def _improve(player: Player, entries: dict[str, Entry]) -> None:
    beaten = []
    for key, score, won_at, game in rows_of(player.pk, list(entries)):
        if entries[key] < (score, won_at, game):
            beaten.append((key, score))
        else:
            del entries[key]
    if entries:
        _write(player, entries, beaten)


def replace(player: Player, entries: dict[str, Entry | None]) -> bool:
    """Sets the player's row on these boards, better or worse. Returns whether any changed."""
    old = {row[0]: row[1:] for row in rows_of(player.pk, list(entries))}
    changed = {key: entry for key, entry in entries.items() if entry != old.get(key)}
    if emptied := [key for key, entry in changed.items() if not entry]:
        player.bests.filter(board__in=emptied).delete()
    new = {key: entry for key, entry in changed.items() if entry}
    _write(player, new, [(key, old[key][0]) for key in changed if key in old])
    return bool(changed)


def _write(player: Player, entries: dict[str, Entry], replaced: list[tuple[str, int]]) -> None:
    rows = [(player.pk, key, *entry) for key, entry in entries.items()]
    upsert_rows(Best, ("player_id", "board"), ("score", "won_at", "result_id"), rows)
    bands.recount(added=[(key, score) for key, (score, _, _) in entries.items()], removed=replaced)


def remove(player: Player) -> None:
    bands.recount(added=[], removed=player.bests.values_list("board", "score"))
    player.bests.all().delete()


def clear_past_boards() -> None:
    today = days.today()
    for period in ("today", "week"):
        current = boards.span_of(period, today)
        for rows in (Best.objects, Band.objects):
            past = rows.filter(board__gte=current[0] + "0", board__lt=current)
            while keys := list(past.values_list("pk", flat=True)[:_AT_ONCE]):
                rows.filter(pk__in=keys).delete()
