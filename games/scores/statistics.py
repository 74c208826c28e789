"""A player's record at each level."""

from itertools import groupby
from statistics import median

import msgspec

from games.deals.models import Level
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.sql import execute

_CHART_POINTS = 40


class LevelStatistics(msgspec.Struct):
    """Times are of ranked wins. `progress` is their median over equal stretches, oldest first."""

    played: int
    won: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None
    progress: list[int]


def statistics_of(player: Player) -> dict[str, LevelStatistics]:
    games = execute(
        "SELECT level, status, CASE WHEN practice = '' THEN elapsed_ms END "
        f"FROM {GameRecord._meta.db_table} "
        "WHERE player_id = %s AND (moved OR status = 'lost') ORDER BY started_at",
        [player.pk],
    )
    return {
        level: _summarise([game for game in games if game[0] == level]) for level in Level.values
    }


def _summarise(games: list[tuple[str, str, int | None]]) -> LevelStatistics:
    # Only the newest may be left unfinished. One passed over counts as not won until it is.
    if games and games[-1][1] in ("playing", "paused"):
        games.pop()
    outcomes = [status == "won" for _, status, _ in games]
    streaks = [len(list(run)) for won, run in groupby(outcomes) if won]
    times = [elapsed for _, status, elapsed in games if status == "won" and elapsed is not None]
    points = min(len(times), _CHART_POINTS)
    return LevelStatistics(
        played=len(games),
        won=sum(streaks),
        streak=streaks[-1] if outcomes and outcomes[-1] else 0,
        best_streak=max(streaks, default=0),
        best_ms=min(times, default=None),
        median_ms=round(median(times)) if times else None,
        progress=[
            round(median(times[len(times) * point // points : len(times) * (point + 1) // points]))
            for point in range(points)
        ],
    )
