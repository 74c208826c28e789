"""A player's record at each level."""

from collections import defaultdict
from itertools import groupby
from statistics import median

import msgspec
from django.db.models import Case, Field, Q, When

from games.deals.models import Level
from games.players.models import Player
from games.scores.models import UNLISTED

_CHART_POINTS = 40
# A game's outcome is one of these codes, or the milliseconds that a ranked win took.
_UNTIMED_WIN, _LOST, _UNFINISHED = -1, -2, -3


class LevelStatistics(msgspec.Struct):
    """Times are of ranked wins that are not held or struck.

    `progress` splits those wins into at most 40 equal groups, oldest first, and gives the median
    time of each.
    """

    played: int
    won: int
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None
    progress: list[int]


def statistics_of(player: Player) -> dict[str, LevelStatistics]:
    # The `history` index holds each game's start but not its ID. Matching unlisted wins by their
    # start lets the database answer from that index alone.
    unlisted = player.results.filter(UNLISTED).values("game__started_at")
    # Fetching is most of the cost, so each game is reduced to one number.
    outcome = Case(
        When(status__in=["playing", "paused"], then=_UNFINISHED),
        When(~Q(status="won"), then=_LOST),
        When(~Q(practice="") | Q(started_at__in=unlisted), then=_UNTIMED_WIN),
        default="elapsed_ms",
        # With an integer field, Django would convert every row to int again.
        output_field=Field(),
    )
    played = player.games.filter(Q(moved=True) | Q(status="lost")).order_by("started_at")
    outcomes: defaultdict[str, list[int]] = defaultdict(list)
    for level, number in played.values_list("level", outcome):
        outcomes[level].append(number)
    return {level: _summarise(outcomes[level]) for level in Level.values}


def _summarise(games: list[int]) -> LevelStatistics:
    # The newest game is left out while it is unfinished. An older unfinished one counts as not won.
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
