"""Reads a page of a board, and a player's rank on it."""

from datetime import date
from typing import Any

import msgspec
from django.db.models import Count, Q, QuerySet

from games.players.models import Player
from games.runtime.prepared import prepared
from games.runtime.timestamps import from_ms
from games.scores import bands, boards, days, entries
from games.scores.boards import Board
from games.scores.models import Best, Result

PAGE_SIZE = 50
_LOWEST_SCORE = -(2**63) + 1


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
    # The day whose daily deal it was.
    daily: date | None


class Page(msgspec.Struct, tag_field="of", tag="wins"):
    results: list[Row]
    page: int
    has_next: bool
    me: Row | None


class StreakRow(msgspec.Struct):
    rank: int
    player: str
    streak: int
    # The day of the streak's latest win.
    won_on: date


class StreakPage(msgspec.Struct, tag_field="of", tag="streaks"):
    results: list[StreakRow]
    page: int
    has_next: bool
    me: StreakRow | None


def read_streaks(board: Board, page: int, viewer: Player | None) -> StreakPage:
    skipped = (page - 1) * PAGE_SIZE
    keys = [key for key, _ in _rows_after(board, skipped)]
    shown = keys[:PAGE_SIZE]
    own = rank_of(board, viewer) if viewer else None
    wanted = Q(pk__in=shown) | Q(board=board.key, player=viewer) if own else Q(pk__in=shown)
    ranks = {key: rank for rank, key in enumerate(shown, skipped + 1)}
    rows, me = [], None
    for key, player_id, name, score, won_at in Best.objects.filter(wanted).values_list(
        "pk", "player_id", "player__username", "score", "won_at"
    ):
        details = name, boards.streak_length(score), days.day_of(from_ms(won_at))
        if key in ranks:
            rows.append(StreakRow(ranks[key], *details))
        if own and viewer and player_id == viewer.pk:
            me = StreakRow(own[0], *details)
    return StreakPage(sorted(rows, key=lambda row: row.rank), page, len(keys) > PAGE_SIZE, me)


def read_page(board: Board, page: int, viewer: Player | None) -> Page:
    skipped = (page - 1) * PAGE_SIZE
    keys = [game for _, game in _rows_after(board, skipped)]
    shown = keys[:PAGE_SIZE]
    own = rank_of(board, viewer) if viewer else None
    details = _read_details([*shown, *([own[1]] if own else [])])
    rows = [
        Row(rank, *details[key]) for rank, key in enumerate(shown, skipped + 1) if key in details
    ]
    me = Row(own[0], *details[own[1]]) if own and own[1] in details else None
    return Page(rows, page, len(keys) > PAGE_SIZE, me)


def _read_details(games: list[str]) -> dict[str, tuple[Any, ...]]:
    return {
        game: (*fields, days.day_of(won_at), game, daily)
        for game, *fields, won_at, daily in _results(games)
    }


@prepared
def _results(games: list[str]) -> QuerySet[Result, tuple[Any, ...]]:
    return Result.objects.filter(pk__in=games).values_list(
        "pk", "player__username", "elapsed_ms", "moves", "over_par", "unbroken",
        "game__undos", "game__pauses", "won_at", "daily",
    )  # fmt: skip


def _rows_after(board: Board, skipped: int) -> list[tuple[int, str]]:
    """The key and game of each row of one page, plus one more if another page follows."""
    start = bands.locate(board.key, skipped) if skipped else (_LOWEST_SCORE, 0)
    return _rows_from(board.key, start[0], skipped=start[1]) if start else []


@prepared
def _rows_from(board_key: str, floor: int, *, skipped: int) -> QuerySet[Best, tuple[int, str]]:
    rows = Best.objects.filter(board=board_key, score__gte=floor).values_list("pk", "result_id")
    return rows.order_by("score", "won_at", "result_id")[skipped : skipped + PAGE_SIZE + 1]


def rank_of(board: Board, player: Player) -> tuple[int, str] | None:
    """The player's rank, and the game that earned it."""
    if not (own := entries.rows_of(player.pk, [board.key])):
        return None
    key, score, won_at, game = own[0]
    floor = bands.floor_of(key, score)
    in_band = sum(count for _, count in _count_ahead(key, floor, score, won_at, game))
    return bands.rows_below(key, floor) + in_band + 1, game


@prepared
def _count_ahead(
    board_key: str, floor: int, score: int, won_at: int, game: str
) -> QuerySet[Best, tuple[Any, ...]]:
    ahead = Q(score__lt=score) | Q(won_at__lt=won_at) | Q(won_at=won_at, result__lt=game)
    rows = Best.objects.filter(ahead, board=board_key, score__gte=floor, score__lte=score)
    return rows.values_list("board").annotate(rows=Count("*"))
