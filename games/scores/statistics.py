"""A player's record at each level."""

from collections import defaultdict
from itertools import groupby
from statistics import median

import msgspec

from games.deals.models import Level
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.sql import execute
from games.scores.models import Result

_CHART_POINTS = 40
# A game's outcome is one of these, or the time of its win.
_UNTIMED_WIN, _LOST, _UNFINISHED = -1, -2, -3


class LevelStatistics(msgspec.Struct):
    """Times are of ranked wins that are not held or struck.

    `progress` is their median over equal stretches, oldest first.
    """

    played: int
    won: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None
    progress: list[int]


def statistics_of(player: Player) -> dict[str, LevelStatistics]:
    games_table = GameRecord._meta.db_table
    # By when they began, which the index of a player's games holds, as it does not their IDs.
    unlisted = (
        f"SELECT started_at FROM {Result._meta.db_table} result JOIN {games_table} ON id = game_id "
        "WHERE result.player_id = %s AND NOT standing = 'listed'"
    )
    # One number a game, since fetching is most of the cost.
    outcomes: defaultdict[str, list[int]] = defaultdict(list)
    for level, outcome in execute(
        f"SELECT level, CASE WHEN status IN ('playing', 'paused') THEN {_UNFINISHED} "
        f"WHEN status <> 'won' THEN {_LOST} "
        f"WHEN practice <> '' OR started_at IN ({unlisted}) THEN {_UNTIMED_WIN} "
        f"ELSE elapsed_ms END FROM {games_table} "
        "WHERE player_id = %s AND (moved OR status = 'lost') ORDER BY started_at",
        [player.pk, player.pk],
    ):
        outcomes[level].append(outcome)
    return {level: _summarise(outcomes[level]) for level in Level.values}


def _summarise(games: list[int]) -> LevelStatistics:
    # Only the newest may be left unfinished. One passed over counts as not won until it is.
    if games and games[-1] == _UNFINISHED:
        games.pop()
    wins = [outcome >= _UNTIMED_WIN for outcome in games]
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    times = [outcome for outcome in games if outcome >= 0]
    points = min(len(times), _CHART_POINTS)
    return LevelStatistics(
        played=len(games),
        won=sum(streaks),
        streak=streaks[-1] if wins and wins[-1] else 0,
        best_streak=max(streaks, default=0),
        best_ms=min(times, default=None),
        median_ms=round(median(times)) if times else None,
        progress=[
            round(median(times[len(times) * point // points : len(times) * (point + 1) // points]))
            for point in range(points)
        ],
    )
