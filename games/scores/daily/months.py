"""The table of each month's daily deals.

A player's total is a row of a board, so strikes and deletions reach it as they do any other.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

import msgspec

from games.players.models import Player
from games.runtime.timestamps import to_ms
from games.scores import contests
from games.scores.boards import definitions
from games.scores.boards.definitions import Rows
from games.scores.boards.ranking import PAGE_SIZE
from games.scores.models import Best, Result


class MonthRow(msgspec.Struct):
    rank: int
    player: str
    wins: int
    # Over those wins.
    elapsed_ms: int


class MonthPage(msgspec.Struct, tag_field="of", tag="month"):
    results: list[MonthRow]
    page: int
    has_next: bool
    me: MonthRow | None


def totals(player_id: int, new_wins: Sequence[Result], *, every_month: bool) -> Rows:
    """The player's rows from the month of these wins on, which are not stored yet."""
    wins = [win for win in new_wins if win.daily and win.standing == Result.Standing.LISTED]
    if not (wins or every_month):
        return {}
    since = date.min if every_month else min(win.daily for win in wins if win.daily).replace(day=1)
    wins += Result.objects.filter(
        player=player_id, daily__gte=since, standing=Result.Standing.LISTED
    )
    by_month = defaultdict(list)
    for win in sorted(wins, key=lambda win: win.won_at):
        assert win.daily
        by_month[definitions.month_board(win.daily).key].append(win)
    return {
        key: (
            definitions.pack(contests.Score(len(won), sum(win.elapsed_ms for win in won))),
            to_ms(won[-1].won_at),
            won[-1].pk,
        )
        for key, won in by_month.items()
    }


def has_rows(day: date) -> bool:
    return Best.objects.filter(board=definitions.month_board(day).key).exists()


def read_month(day: date, page: int, viewer: Player | None) -> MonthPage:
    board = Best.objects.filter(board=definitions.month_board(day).key)
    skipped = (page - 1) * PAGE_SIZE
    # Nobody below a page bears on its ranks, so the index is read only that far.
    in_order = board.order_by("score", "won_at", "result_id").values_list("pk", "score")
    leaders = list(in_order[: skipped + PAGE_SIZE + 1])
    shown = contests.ranked(leaders, lambda row: definitions.unpack(row[1]))[skipped:]
    named = Best.objects.filter(pk__in=[key for _, (key, _) in shown])
    names = dict(named.values_list("pk", "player__username"))
    rows = [
        MonthRow(rank, names[key], *definitions.unpack(score))
        for rank, (key, score) in shown
        if key in names
    ]
    own = None
    if viewer and (best := board.filter(player=viewer).first()):
        rank = board.filter(score__lt=best.score).count() + 1
        own = MonthRow(rank, viewer.username, *definitions.unpack(best.score))
    return MonthPage(rows[:PAGE_SIZE], page, len(rows) > PAGE_SIZE, own)
