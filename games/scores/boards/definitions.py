"""Which leaderboards there are, and what a win scores on each."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from django.db.models import Q, QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from games.runtime.timestamps import to_ms
from games.scores.contests import Score
from games.scores.daily import days
from games.scores.hands.form import LISTED_FOR_MS, Form
from games.scores.hands.outcomes import Tally, Wins
from games.scores.models import Result

Measure: TypeAlias = Literal["time", "moves"]
StreakMeasure: TypeAlias = Literal["streak", "best_streak"]
Order: TypeAlias = Measure | StreakMeasure | Literal["form", "month"]
Period: TypeAlias = Literal["today", "week", "all"]
# A row's score, when it was won, and the game.
Entry: TypeAlias = tuple[int, int, str]
# A player's rows, by board. None is for a board on which they have none.
Rows: TypeAlias = dict[str, Entry | None]

# A score packs two numbers into one, and these bound the lesser. A game has at most 20,000 events,
# and 2**44 ms is over 500 years.
_MOVES_RANGE = 2**16
_TIME_RANGE = 2**44
# A band of a time or form board spans about four seconds. A band of a moves board spans about a
# minute at one number of moves, one of a streak board about twelve days at one length, and one of
# a month a number of wins.
# Changing a width needs a migration that recounts the stored bands.
_BAND_WIDTH = {
    "time": 2**12 * _MOVES_RANGE,
    "moves": 2**16,
    "streak": 2**30,
    "best_streak": 2**30,
    "form": 2**12,
    "month": _TIME_RANGE,
}


class Board(NamedTuple):
    # The time covered: "all", or a letter and a date. The letter is "d" for that day, "w" for the
    # week that begins then, "x" for that day's daily deal, or "m" for that month's daily deals.
    span: str
    level: str
    measure: Order
    unbroken: bool

    @property
    def key(self) -> str:
        return f"{self.span}:{self.level}:{self.measure}:{int(self.unbroken)}"

    def score(self, result: Result) -> int:
        if self.measure == "time":
            return result.elapsed_ms * _MOVES_RANGE + result.moves
        return result.over_par * _TIME_RANGE + result.elapsed_ms


def band_width(board_key: str) -> int:
    return _BAND_WIDTH[board_key.split(":")[2]]


def span_of(period: Period, day: date) -> str:
    if period == "all":
        return "all"
    return f"d{day}" if period == "today" else f"w{_monday(day)}"


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def level_board(
    level: str, period: Period = "all", measure: Measure = "time", *, unbroken: bool = False
) -> Board:
    return Board(span_of(period, days.today()), level, measure, unbroken)


def daily_board(day: date, measure: Measure = "time", *, unbroken: bool = False) -> Board:
    return Board(f"x{day}", "daily", measure, unbroken)


def streak_board(level: str, measure: StreakMeasure) -> Board:
    return Board("all", level, measure, unbroken=False)


def streak_entries(level: str, tally: Tally) -> Rows:
    """A player's row on each of a level's streak boards, if they have one."""

    def entry(wins: Wins) -> Entry | None:
        return (
            (wins.won_at - wins.length * _TIME_RANGE, wins.won_at, wins.game)
            if wins.length
            else None
        )

    return {
        streak_board(level, "streak").key: entry(tally.current),
        streak_board(level, "best_streak").key: entry(tally.best),
    }


def streak_length(score: int) -> int:
    return -(score // _TIME_RANGE)


def form_board(level: str) -> Board:
    return Board("all", level, "form", unbroken=False)


def form_entries(level: str, form: Form | None) -> Rows:
    return {form_board(level).key: form if form and form.played_at > form_cutoff() else None}


def form_cutoff() -> int:
    """A form is listed if its latest hand came after this."""
    return to_ms(timezone.now()) - LISTED_FOR_MS


def month_board(day: date) -> Board:
    return Board(f"m{day.replace(day=1)}", "daily", "month", unbroken=False)


def pack(score: Score) -> int:
    """A month's score as one number, which sorts as `contests.ranked` does."""
    return score.elapsed_ms - score.wins * _TIME_RANGE


def unpack(score: int) -> Score:
    return Score(-(score // _TIME_RANGE), score % _TIME_RANGE)


def boards_of(result: Result) -> Iterator[Board]:
    """The boards that a result belongs on, leaving out those of past days and weeks."""
    today, day = days.today(), days.day_of(result.won_at)
    spans = [
        (span_of(period, day), result.level)
        for period in get_args(Period)
        if span_of(period, day) >= span_of(period, today)
    ]
    if result.daily:
        spans.append(daily_board(result.daily)[:2])
    for (span, level), measure, unbroken in product(
        spans, get_args(Measure), {False, result.unbroken}
    ):
        yield Board(span, level, measure, unbroken)


def contenders(results: QuerySet[Result]) -> QuerySet[Result]:
    """Narrows one player's results to those that could be their best on some board."""
    today = days.today()
    since = [Q(won_at__gte=days.start_of(day)) for day in (today, _monday(today))]
    same_boards: list[Any] = ["level", "unbroken", "daily", *since]
    return results.alias(
        by_time=Window(Rank(), partition_by=same_boards, order_by="elapsed_ms"),
        by_moves=Window(Rank(), partition_by=same_boards, order_by=["over_par", "elapsed_ms"]),
    ).filter(Q(by_time=1) | Q(by_moves=1))
