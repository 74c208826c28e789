"""What others are playing, for the home page's strip. It is the same for every viewer."""

from django.urls import reverse

from games.engine.phrases import counted, phrase
from games.scores import hooks
from games.scores.boards import bands, definitions
from games.scores.daily import days
from games.scores.hooks import OpenContest
from games.scores.models import Best

_MOST_NAMED = 3


def strip() -> list[OpenContest]:
    return [*hooks.open_contests(), *_todays_winners()]


def _todays_winners() -> list[OpenContest]:
    """Read from the day's board, so that it names nobody whom the board leaves out."""
    board = definitions.daily_board(days.today()).key
    fastest = Best.objects.filter(board=board).order_by("score", "won_at", "result_id")
    names = list(fastest.values_list("player__username", flat=True)[:_MOST_NAMED])
    if not names:
        return []
    detail = ", ".join(names)
    if (more := bands.rows_on(board) - len(names)) > 0:
        detail = counted(
            "%(players)s and %(count)s other",
            "%(players)s and %(count)s others",
            more,
            players=detail,
        )
    return [OpenContest(phrase("Won today’s deal"), detail, reverse("daily"))]
