"""Puts a player's rows on the boards and takes them off. No other module writes `Best`."""

from games.players.models import Player
from games.runtime.timestamps import to_ms
from games.scores import bands, boards, days
from games.scores.boards import Entry
from games.scores.models import Band, Best, Result

_AT_ONCE = 1000


def hold(player_id: int) -> Player:
    """Locks the player until the transaction ends. Call it before changing their board rows."""
    return Player.objects.select_for_update(no_key=True).get(pk=player_id)


def is_listed(player: Player) -> bool:
    return not (player.is_guest or player.deleted_at or hasattr(player, "struck"))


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
    current = player.bests.filter(board__in=entries)
    beaten = []
    for key, score, won_at, game in current.values_list("board", "score", "won_at", "result_id"):
        if entries[key] < (score, won_at, game):
            beaten.append((key, score))
        else:
            del entries[key]
    if entries:
        _write(player, entries, beaten)


def replace(player: Player, entries: dict[str, Entry | None]) -> bool:
    """Sets the player's row on these boards, better or worse. Returns whether any changed."""
    rows = player.bests.filter(board__in=entries)
    old = {row[0]: row[1:] for row in rows.values_list("board", "score", "won_at", "result_id")}
    changed = {key: entry for key, entry in entries.items() if entry != old.get(key)}
    if emptied := [key for key, entry in changed.items() if not entry]:
        rows.filter(board__in=emptied).delete()
    new = {key: entry for key, entry in changed.items() if entry}
    _write(player, new, [(key, old[key][0]) for key in changed if key in old])
    return bool(changed)


def _write(player: Player, entries: dict[str, Entry], replaced: list[tuple[str, int]]) -> None:
    Best.objects.bulk_create(
        [
            Best(board=key, player_id=player.pk, score=score, won_at=won_at, result_id=game)
            for key, (score, won_at, game) in entries.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=["score", "won_at", "result"],
    )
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
