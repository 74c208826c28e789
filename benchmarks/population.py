"""A site with a million finished games, without their logs, and 100,000 players."""

from typing import Any

from django.db import connection, models, transaction

from freecell_site.upkeep.preparation import prepare_database
from games.deals.models import Level
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.database.sql import execute
from games.scores import scoring
from games.scores.boards import bands, definitions
from games.scores.models import Best, Result

PLAYERS, GAMES, BUSIEST_PLAYERS_GAMES = 100_000, 1_000_000, 10_000
BUSIEST_PLAYER = 1


def populate() -> None:
    """Every player has an easy win, so each easy board holds all 100,000."""
    prepare_database()
    with transaction.atomic():
        name = "'player' || n"
        _fill(Player, _numbers(PLAYERS), username=name, folded_name=name, password="'x'")
        _fill_games()
        copied = {name: name for name in ("player_id", "level", "elapsed_ms", "moves")}
        fixed = {"over_par": "moves - 42", "unbroken": "TRUE", "standing": "'listed'"}
        wins = f"{GameRecord._meta.db_table} WHERE status = 'won'"
        _fill(Result, wins, game_id="id", won_at="ended_at", **copied, **fixed)
        for level in Level.values:
            for period in ("all", "week"):
                _fill_board(
                    definitions.level_board(level, period, "time"), "elapsed_ms * 65536 + moves"
                )
                by_moves = f"over_par * {2**44} + elapsed_ms"
                _fill_board(definitions.level_board(level, period, "moves"), by_moves)
        # Half of the streaks are of one win, over ten weeks.
        length = "CASE WHEN player_id % 2 = 0 THEN 1 ELSE 1 + player_id % 40 END"
        _fill_board(
            definitions.streak_board("easy", "streak"), f"elapsed_ms * 10000 - {length} * {2**44}"
        )
        scoring.rebuild(BUSIEST_PLAYER)
    if connection.vendor == "postgresql":
        # What autovacuum would have done while a million games were being played.
        execute("VACUUM ANALYZE", [])


def _fill(model: type[models.Model], source: str, **columns: str) -> None:
    """INSERT … SELECT, with each column not named left at its default."""
    names, values, defaults = [], [], list[Any]()
    for field in model._meta.fields:
        names.append(f'"{field.column}"')
        if field.column in columns:
            values.append(columns[field.column].replace("%", "%%"))
        elif field.primary_key:
            names.pop()
        else:
            values.append("%s")
            defaults.append(field.get_db_prep_save(field.get_default(), connection))
    insert = f"INSERT INTO {model._meta.db_table} ({', '.join(names)})"
    execute(f"{insert} SELECT {', '.join(values)} FROM {source.replace('%', '%%')}", defaults)


def _numbers(count: int) -> str:
    series = f"SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM s WHERE n < {count}"
    return f"(WITH RECURSIVE s(n) AS ({series}) SELECT n FROM s) numbers"


def _fill_games() -> None:
    on_postgres = connection.vendor == "postgresql"
    ago = "now() - n * interval '1 second'" if on_postgres else "datetime('now', -n || ' seconds')"
    first, share = f"n <= {PLAYERS}", (GAMES - PLAYERS) // BUSIEST_PLAYERS_GAMES
    harder = "WHEN n % 7 < 5 THEN 'normal' ELSE 'hard'"
    _fill(
        GameRecord,
        _numbers(GAMES),
        id="'g' || n",
        player_id=f"CASE WHEN {first} OR n % {share} > 0 THEN n % {PLAYERS} + 1 "
        f"ELSE {BUSIEST_PLAYER} END",
        deal_id="n * 7919 % 32000 + 1",
        level=f"CASE WHEN {first} OR n % 7 < 3 THEN 'easy' {harder} END",
        status=f"CASE WHEN {first} OR n % 11 < 8 THEN 'won' ELSE 'abandoned' END",
        moved_at=ago,
        par="42",
        moves="40 + n % 53",
        elapsed_ms="20000 + n * 104729 % 580000",
        started_at=ago,
        ended_at=ago,
    )


def _fill_board(board: definitions.Board, score: str) -> None:
    place = f"ROW_NUMBER() OVER (PARTITION BY player_id ORDER BY {score}) AS place"
    results = f"SELECT *, {place} FROM {Result._meta.db_table} WHERE level = '{board.level}'"
    columns = {"player_id": "player_id", "score": score, "won_at": "0", "result_id": "game_id"}
    _fill(Best, f"({results}) ranked WHERE place = 1", board=f"'{board.key}'", **columns)
    scores = Best.objects.filter(board=board.key).values_list("board", "score")
    bands.recount(added=scores, removed=[])
