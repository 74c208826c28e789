"""Leaderboards: which there are, how a win is placed on them, and how they are read."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import msgspec
from django.db.models import Q
from django.utils import timezone

from games.players.models import Player
from games.runtime.sql import insert_rows
from games.runtime.timestamps import to_ms
from games.scores.models import Best, Result

Measure: TypeAlias = Literal["time", "moves"]
Period: TypeAlias = Literal["today", "week", "all"]

PAGE_SIZE = 50
# A game is at most 20,000 steps, and 2**44 ms is over 500 years.
_MOVES_RANGE = 2**16
_TIME_RANGE = 2**44


class Board(NamedTuple):
    # "all"; or a date after "d" for a day, "w" for a week or "x" for a daily deal.
    span: str
    level: str
    measure: Measure
    unbroken: bool

    @property
    def key(self) -> str:
        return f"{self.span}:{self.level}:{self.measure}:{int(self.unbroken)}"

    def score(self, result: Result) -> int:
        if self.measure == "time":
            return result.elapsed_ms * _MOVES_RANGE + result.moves
        return result.over_par * _TIME_RANGE + result.elapsed_ms


class Row(msgspec.Struct):
    rank: int
    player: str
    elapsed_ms: int
    moves: int
    over_par: int
    # No undo and no pause.
    unbroken: bool
    undos: int
    pauses: int
    won_on: date
    game: str


class Page(msgspec.Struct):
    results: list[Row]
    page: int
    has_next: bool
    me: Row | None


def span_of(period: Period, day: date) -> str:
    if period == "all":
        return "all"
    return f"d{day}" if period == "today" else f"w{day - timedelta(days=day.weekday())}"


def level_board(
    level: str, period: Period = "all", measure: Measure = "time", *, unbroken: bool = False
) -> Board:
    return Board(span_of(period, timezone.localdate()), level, measure, unbroken)


def daily_board(day: date, measure: Measure = "time", *, unbroken: bool = False) -> Board:
    return Board(f"x{day}", "daily", measure, unbroken)


def boards_of(result: Result) -> Iterator[Board]:
    """The boards, still on show, that a result competes on."""
    today, day = timezone.localdate(), result.won_at.date()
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


def place(results: list[Result]) -> None:
    """Enter one player's results, wherever they beat that player's row."""
    best: dict[str, tuple[int, int, str]] = {}
    for result in results:
        for board in boards_of(result):
            entry = (board.score(result), to_ms(result.won_at), result.pk)
            best[board.key] = min(entry, best.get(board.key, entry))
    rows = [(key, results[0].player_id, *entry) for key, entry in sorted(best.items())]
    table = Best._meta.db_table
    for start in range(0, len(rows), 1000):
        insert_rows(
            Best,
            ("board", "player_id", "score", "won_at", "result_id"),
            rows[start : start + 1000],
            "ON CONFLICT (player_id, board) DO UPDATE SET score = excluded.score, "
            "won_at = excluded.won_at, result_id = excluded.result_id "
            f"WHERE (excluded.score, excluded.won_at) < ({table}.score, {table}.won_at)",
        )


def read_page(board: Board, page: int, viewer: Player | None) -> Page:
    skipped = (page - 1) * PAGE_SIZE
    ranking = Best.objects.filter(board=board.key).order_by("score", "won_at", "result_id")
    # Keys first, so that a deep page skips through the index alone.
    keys = list(ranking.values_list("result_id", flat=True)[skipped : skipped + PAGE_SIZE + 1])
    shown = keys[:PAGE_SIZE]
    own = rank_of(board, viewer) if viewer else None
    found = Result.objects.filter(pk__in=[*shown, *([own[1]] if own else [])]).values_list(
        "pk", "player__username", "elapsed_ms", "moves", "over_par", "unbroken",
        "game__undos", "game__pauses", "won_at",
    )  # fmt: skip
    details: dict[str, tuple[Any, ...]] = {
        key: (*fields, won_at.date(), key) for key, *fields, won_at in found
    }
    rows = [
        Row(rank, *details[key]) for rank, key in enumerate(shown, skipped + 1) if key in details
    ]
    me = Row(own[0], *details[own[1]]) if own and own[1] in details else None
    return Page(rows, page, len(keys) > PAGE_SIZE, me)


def rank_of(board: Board, player: Player) -> tuple[int, str] | None:
    """The player's rank, and the game that earned it."""
    rows = Best.objects.filter(board=board.key)
    own = rows.filter(player=player).first()
    if not own:
        return None
    earlier = Q(won_at__lt=own.won_at) | Q(won_at=own.won_at, result_id__lt=own.result_id)
    ahead = rows.filter(score__lt=own.score).count() + rows.filter(earlier, score=own.score).count()
    return ahead + 1, own.result_id


def clear_past_boards() -> None:
    today = timezone.localdate()
    for period in ("today", "week"):
        current = span_of(period, today)
        past = Best.objects.filter(board__gte=current[0] + "0", board__lt=current)
        while keys := list(past.values_list("pk", flat=True)[:2000]):
            Best.objects.filter(pk__in=keys).delete()
