"""Which deals a player has seen. A ranked game is a first and only look at its deal."""

from collections.abc import Iterable, Sequence

from games.deals.picking import Match
from games.engine import events
from games.play.live import tables
from games.play.models import GameRecord, Practice, Study
from games.players.models import Player
from games.runtime.lanes import on_loop
from games.runtime.sql import execute, placeholders


def seen_by(players: Iterable[Player], *, besides: Sequence[str] = ()) -> tuple[Match, Match]:
    """In a game, other than those named, or in a study."""
    ids = [player.pk for player in players]
    theirs = f"deal.number AND player_id IN ({placeholders(ids)})"
    games = f"SELECT 1 FROM {GameRecord._meta.db_table} WHERE deal_id = {theirs}"
    return (
        Match(games + " AND id <> %s" * len(besides), [*ids, *besides]),
        Match(f"SELECT 1 FROM {Study._meta.db_table} WHERE deal_number = {theirs}", ids),
    )


def has_seen(player: Player, number: int, *, besides: Sequence[str] = ()) -> bool:
    played, studied = seen_by([player], besides=besides)
    either = f"EXISTS ({played.sql}) OR EXISTS ({studied.sql})"
    sql = f"SELECT 1 FROM (SELECT %s AS number) deal WHERE {either}"
    return bool(execute(sql, [number, *played.parameters, *studied.parameters]))


def study(player: Player, number: int, reason: Practice = Practice.STUDIED) -> None:
    """Call before showing a player a deal's cards or moves outside a game of their own."""
    Study.objects.bulk_create([Study(player=player, deal_number=number)], ignore_conflicts=True)
    unrank_games_on(player, number, reason)


def ranked_games_on(player: Player, number: int) -> list[GameRecord]:
    return list(player.games.filter(deal_id=number, practice="", ended_at=None))


def unrank_games_on(player: Player, number: int, reason: Practice, *, spare: str = "") -> None:
    for record in ranked_games_on(player, number):
        if record.pk != spare:
            unrank(record, reason)


def unrank(record: GameRecord, reason: Practice) -> None:
    action = events.Unranked(reason.value)
    on_loop(
        tables.intervene(
            record,
            lambda table: None if table.game.practice or table.game.status == "won" else action,
        )
    )
