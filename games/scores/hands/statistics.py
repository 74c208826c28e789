"""A player's record at each level."""

from collections import defaultdict
from statistics import median

import msgspec
from django.db import models

from games.deals.models import Level
from games.play.models import OUTSIDE_HANDS, Practice
from games.players.models import Player
from games.scores.hands import outcomes, streaks
from games.scores.hands.numbered import NUMBERED, by_number
from games.scores.hands.recent import Recent, at_level, split
from games.scores.models import Outcome, Result

# For deals that have no level, such as most of those above 32,000.
UNRATED = "unrated"
_CHART_POINTS = 40


class Count(msgspec.Struct):
    played: int = 0
    won: int = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(self.played + other.played, self.won + other.won)


class Record(msgspec.Struct):
    played: int
    won: int
    ranked: Count
    contests: Count
    practice: Count
    streak: int
    best_streak: int
    best_ms: int | None
    median_ms: int | None
    progress: list[int]


class LevelStatistics(Record):
    """`played` and `won` add up `ranked` hands, `contests` and `practice`.

    Times are of the wins that count for the boards. `progress` splits those into at most 40 equal
    groups, oldest first, and gives the median time of each. `recent` is null before the first hand.
    The entry `numbered` fills in only `recent`, since its games are counted at their levels.
    """

    recent: Recent | None


def statistics_of(player: Player) -> dict[str, LevelStatistics]:
    levels = {
        level: LevelStatistics(
            **msgspec.structs.asdict(record),
            recent=at_level(player, level) if record.ranked.played else None,
        )
        for level, record in records_of(player).items()
    }
    numbered = LevelStatistics(
        played=0, won=0, ranked=Count(), contests=Count(), practice=Count(), streak=0,
        best_streak=0, best_ms=None, median_ms=None, progress=[], recent=by_number(player),
    )  # fmt: skip
    return levels | {NUMBERED: numbered}


def records_of(player: Player) -> dict[str, Record]:
    hands, (contests, practice) = _hands(player), _other_games(player)
    lengths = streaks.lengths_of(player)
    times = defaultdict(list)
    listed = player.results.filter(standing=Result.Standing.LISTED).order_by("won_at")
    for level, elapsed_ms in listed.values_list("level", "elapsed_ms"):
        times[level].append(elapsed_ms)

    def at(level: str) -> Record:
        total = hands[level] + contests[level] + practice[level]
        return Record(
            played=total.played,
            won=total.won,
            ranked=hands[level],
            contests=contests[level],
            practice=practice[level],
            streak=lengths[level].current,
            best_streak=lengths[level].best,
            best_ms=min(times[level], default=None),
            median_ms=round(median(times[level])) if times[level] else None,
            progress=[round(median(some)) for some in split(times[level], _CHART_POINTS)],
        )

    return {level or UNRATED: at(level) for level in (*Level.values, "")}


def _hands(player: Player) -> defaultdict[str, Count]:
    decided = player.hands.exclude(outcome__in=[Outcome.OPEN, Outcome.VOID])
    rows = decided.values_list("level").annotate(
        played=models.Count("*"),
        won=models.Count("outcome", filter=~models.Q(outcome=Outcome.LOST)),
    )
    return defaultdict(Count, {level: Count(played, won) for level, played, won in rows})


def _other_games(player: Player) -> tuple[defaultdict[str, Count], defaultdict[str, Count]]:
    """Finished contests, and finished practice. A game and its restarts count once."""
    games = (
        player.games.filter(OUTSIDE_HANDS)
        .exclude(opened_as=Practice.MIDWAY)
        .exclude(moved_at=None)
        .exclude(ended_at=None)
        .exclude(pk__in=player.hands.values("last_game"))
        .exclude(outcomes.WAS_RESTARTED)
    )
    rows = (
        games.annotate(is_practice=models.Q(contest=""))
        .values_list("level", "is_practice")
        .annotate(
            played=models.Count("*"), won=models.Count("status", filter=models.Q(status="won"))
        )
    )
    contests, practice = defaultdict[str, Count](Count), defaultdict[str, Count](Count)
    for level, is_practice, played, won in rows:
        (practice if is_practice else contests)[level] = Count(played, won)
    return contests, practice
