"""A player's record at each level."""

from collections import Counter, defaultdict
from statistics import median

import msgspec
from django.db.models import Case, Field, Q, When

from games.deals.models import Level
from games.players.models import Player
from games.scores.hands import streaks
from games.scores.hands.outcomes import Tally
from games.scores.models import UNLISTED

_CHART_POINTS = 40
# A game's outcome is one of these codes, or the milliseconds that a ranked win took.
_UNTIMED_WIN, _LOST, _UNFINISHED = -1, -2, -3
_PRACTICE_WIN, _PRACTICE_LOST, _PRACTICE_UNFINISHED = -4, -5, -6


class Count(msgspec.Struct):
    played: int
    won: int


class LevelStatistics(msgspec.Struct):
    """`played` and `won` add up `ranked` and `practice`.

    Times are of ranked wins that are not held or struck.
    `progress` splits those wins into at most 40 equal groups, oldest first, and gives the median
    time of each.
    """

    played: int
    won: int
    ranked: Count
    practice: Count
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
    practice, unfinished = ~Q(practice=""), Q(status__in=["playing", "paused"])
    outcome = Case(
        When(practice & unfinished, then=_PRACTICE_UNFINISHED),
        When(practice & Q(status="won"), then=_PRACTICE_WIN),
        When(practice, then=_PRACTICE_LOST),
        When(unfinished, then=_UNFINISHED),
        When(~Q(status="won"), then=_LOST),
        When(started_at__in=unlisted, then=_UNTIMED_WIN),
        default="elapsed_ms",
        # With an integer field, Django would convert every row to int again.
        output_field=Field(),
    )
    played = player.games.filter(Q(moved=True) | Q(status="lost")).order_by("started_at")
    outcomes: defaultdict[str, list[int]] = defaultdict(list)
    for level, number in played.values_list("level", outcome):
        outcomes[level].append(number)
    tallies = streaks.tallies_of(player)
    return {
        level: _summarise(outcomes[level], tallies.get(level, Tally())) for level in Level.values
    }


def _summarise(games: list[int], tally: Tally) -> LevelStatistics:
    # The newest game is left out while it is unfinished. An older unfinished one counts as not won.
    if games and games[-1] in (_UNFINISHED, _PRACTICE_UNFINISHED):
        games.pop()
    times = [outcome for outcome in games if outcome >= 0]
    codes = Counter(outcome for outcome in games if outcome < 0)
    practised = codes[_PRACTICE_WIN] + codes[_PRACTICE_LOST] + codes[_PRACTICE_UNFINISHED]
    ranked = Count(len(games) - practised, len(times) + codes[_UNTIMED_WIN])
    practice = Count(practised, codes[_PRACTICE_WIN])
    points = min(len(times), _CHART_POINTS)
    return LevelStatistics(
        played=len(games),
        won=ranked.won + practice.won,
        ranked=ranked,
        practice=practice,
        streak=tally.current.length,
        best_streak=tally.best.length,
        best_ms=min(times, default=None),
        median_ms=round(median(times)) if times else None,
        progress=[
            round(median(times[len(times) * point // points : len(times) * (point + 1) // points]))
            for point in range(points)
        ],
    )
