"""Reads a page of a board, and a player's rank on it."""

from datetime import date
from typing import Any, TypeAlias

import msgspec
from django.db.models import Exists, Func, OuterRef, Q, QuerySet, Subquery

from games.players.models import Player
from games.runtime.database.prepared import prepared
from games.runtime.timestamps import from_ms
from games.scores.boards import bands, definitions
from games.scores.boards.definitions import Board
from games.scores.daily import days
from games.scores.models import Band, Best
from games.scores.perfect import names_perfect_game

_Fields: TypeAlias = tuple[str | Exists, ...]

PAGE_SIZE = 50
_LOWEST_SCORE = -(2**63) + 1
_ORDER = ("score", "won_at", "result_id")
_OF_A_SCORE = ("player__username", "score", "won_at")
_OF_A_WIN = (
    "player__username", "result__elapsed_ms", "result__moves", "result__over_par",
    names_perfect_game("result_id"), "result__unbroken", "result__game__undos",
    "result__game__pauses", "won_at", "result_id", "result__daily",
)  # fmt: skip


class Row(msgspec.Struct):
    rank: int
    player: str
    elapsed_ms: int
    moves: int
    over_par: int
    # Won in a proved par.
    perfect: bool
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


class FormRow(msgspec.Struct):
    rank: int
    player: str
    form_ms: int
    # The day of the latest hand.
    played_on: date


class FormPage(msgspec.Struct, tag_field="of", tag="form"):
    results: list[FormRow]
    page: int
    has_next: bool
    me: FormRow | None


def read_form(board: Board, page: int, viewer: Player | None) -> FormPage:
    def row(rank: int, name: str, form_ms: int, played_at: int) -> FormRow:
        return FormRow(rank, name, form_ms, days.day_of(from_ms(played_at)))

    rows = [row(*each) for each in _rows_of_page(board, page, _OF_A_SCORE)]
    own = _own_row(board, viewer, _OF_A_SCORE)
    return FormPage(rows[:PAGE_SIZE], page, len(rows) > PAGE_SIZE, row(*own) if own else None)


def read_streaks(board: Board, page: int, viewer: Player | None) -> StreakPage:
    def row(rank: int, name: str, score: int, won_at: int) -> StreakRow:
        return StreakRow(rank, name, definitions.streak_length(score), days.day_of(from_ms(won_at)))

    rows = [row(*each) for each in _rows_of_page(board, page, _OF_A_SCORE)]
    own = _own_row(board, viewer, _OF_A_SCORE)
    return StreakPage(rows[:PAGE_SIZE], page, len(rows) > PAGE_SIZE, row(*own) if own else None)


def read_page(board: Board, page: int, viewer: Player | None) -> Page:
    def row(found: tuple[Any, ...]) -> Row:
        *fields, won_at, game, daily = found
        values: Any = (*fields, days.day_of(from_ms(won_at)), game, daily)
        return Row(*values)

    rows = [row(each) for each in _rows_of_page(board, page, _OF_A_WIN)]
    own = _own_row(board, viewer, _OF_A_WIN)
    return Page(rows[:PAGE_SIZE], page, len(rows) > PAGE_SIZE, row(own) if own else None)


def rank_of(board: Board, player: Player) -> tuple[int, str] | None:
    """The player's rank, and the game that earned it."""
    own: tuple[int, str] | None = _own_row(board, player, ("result_id",))
    return own


def _rows_of_page(board: Board, page: int, fields: _Fields) -> list[tuple[Any, ...]]:
    """Each row's rank and fields, with one more row if another page follows."""
    skipped = (page - 1) * PAGE_SIZE
    start = bands.locate(board.key, skipped) if skipped else (_LOWEST_SCORE, 0)
    rows = _rows_from(board.key, start[0], skipped=start[1], fields=fields) if start else []
    return [(rank, *row) for rank, row in enumerate(rows, skipped + 1)]


@prepared
def _rows_from(
    board_key: str, floor: int, *, skipped: int, fields: _Fields
) -> QuerySet[Best, tuple[Any, ...]]:
    # The index alone finds the page, so that skipped rows cost no joins.
    rows = Best.objects.filter(board=board_key, score__gte=floor).order_by(*_ORDER)
    page = rows.values("pk")[skipped : skipped + PAGE_SIZE + 1]
    return Best.objects.filter(pk__in=page).order_by(*_ORDER).values_list(*fields)


def _own_row(board: Board, player: Player | None, fields: _Fields) -> Any:
    """The player's rank and fields, or None."""
    width = definitions.band_width(board.key)
    found = _with_rows_ahead(board.key, player.pk, width=width, fields=fields) if player else []
    if not found:
        return None
    in_bands_ahead, in_band, *values = found[0]
    return int(in_bands_ahead or 0) + in_band + 1, *values


@prepared
def _with_rows_ahead(
    board_key: str, player_id: int, *, width: int, fields: _Fields
) -> QuerySet[Any, tuple[Any, ...]]:
    score, won_at, game, floor = map(OuterRef, (*_ORDER, "floor"))
    ahead = Q(score__lt=score) | Q(won_at__lt=won_at) | Q(won_at=won_at, result__lt=game)
    in_band = Best.objects.filter(ahead, board=board_key, score__gte=floor, score__lte=score)
    bands_ahead = Band.objects.filter(board=board_key, floor__lt=floor)
    own = Best.objects.filter(board=board_key, player=player_id)
    return own.alias(floor=bands.floor_in_sql(width)).values_list(
        Subquery(bands_ahead.values(rows=Func("size", function="SUM"))),
        Subquery(in_band.values(rows=Func("score", function="COUNT"))),
        *fields,
    )
