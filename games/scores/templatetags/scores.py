from datetime import datetime
from functools import partial
from typing import TypeAlias
from urllib.parse import quote

from django import template
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from games.deals.models import Level
from games.play.models import GameRecord, Practice
from games.runtime.languages import time_left, translate
from games.scores.api import BoardPage
from games.scores.boards.ranking import FormRow, Row, StreakRow
from games.scores.daily import days
from games.scores.daily.months import MonthRow
from games.scores.pages.figures import clock, to_par
from games.scores.perfect import IS_PERFECT

register = template.Library()

_BoardRow: TypeAlias = Row | StreakRow | FormRow | MonthRow

_grouped = partial(number_format, force_grouping=True)


register.filter(clock)
register.filter(to_par)
register.filter(time_left)
register.filter("in_words", translate)


@register.filter
def why_practice(reason: str) -> str:
    return translate(Practice(reason).label) if reason else ""


@register.filter
def is_perfect(game_id: str) -> bool:
    return bool(game_id) and GameRecord.objects.filter(IS_PERFECT, pk=game_id).exists()


@register.filter
def level_name(level: str | None) -> str:
    return str(Level(level).label) if level else "–"


@register.filter
def moment(when: datetime) -> SafeString:
    """The site's date, which `pages/dates.js` turns into the viewer's."""
    exactly, day = when.isoformat(timespec="seconds"), days.day_of(when)
    return format_html('<time datetime="{}">{}</time>', exactly, day.isoformat())


@register.filter
def against(rivals: list[str]) -> str:
    rivals = [translate(rival) for rival in rivals]
    match rivals:
        case []:
            return gettext("No rivals yet")
        case [one]:
            return gettext("Against %(one)s") % {"one": one}
        case [one, other]:
            return gettext("Against %(one)s and %(other)s") % {"one": one, "other": other}
    count = len(rivals) - 1
    text = ngettext(
        "Against %(one)s and %(count)s other", "Against %(one)s and %(count)s others", count
    )
    return text % {"one": rivals[0], "count": count}


@register.simple_tag(takes_context=True)
def written_rows(context: template.Context, page: BoardPage) -> list[dict[str, object]]:
    """A page's rows and the viewer's own, formatted here because a template takes twice as long."""
    own = [page.me] if page.me and page.me not in page.results else []
    short_date = gettext("Y-m-d")
    rows: list[_BoardRow] = [*page.results, *own]
    return [
        {
            "rank": _grouped(row.rank),
            "player": row.player,
            # A browser would read a name of dots alone as a step up the path.
            "page": f"/players/{quote(row.player)}/" if row.player.strip(".") else "",
            "own": row == page.me,
            "apart": row in own,
            **_written_score(row, context, short_date),
        }
        for row in sorted(rows, key=lambda row: row.rank)
    ]


@register.filter
def any_is(rows: list[dict[str, object]], flag: str) -> bool:
    return any(row.get(flag) for row in rows)


def _written_score(row: _BoardRow, context: template.Context, short_date: str) -> dict[str, object]:
    if isinstance(row, MonthRow):
        return {"wins": str(row.wins), "time": clock(row.elapsed_ms)}
    if isinstance(row, FormRow):
        return {"time": clock(row.form_ms), "date": date_format(row.played_on, short_date)}
    date = date_format(row.won_on, short_date)
    if isinstance(row, StreakRow):
        current, best = context["streaks"].get(row.player, (row.streak, row.streak))
        return {"streak": _grouped(current), "best_streak": _grouped(best), "date": date}
    return {
        "date": date,
        "time": clock(row.elapsed_ms),
        "moves": str(row.moves),
        "to_par": to_par(row.over_par),
        "perfect": row.perfect,
        "in_unproved_par": row.over_par == 0 and not row.perfect,
        "undos": str(row.undos),
        "pauses": str(row.pauses),
        "game": row.game,
        "sealed": row.daily and row.daily == context["sealed_day"],
    }


@register.simple_tag(takes_context=True)
def choice(
    context: template.Context, name: str, value: object, current: object, label: str
) -> SafeString:
    """A link to page 1 of the current list, with one filter changed."""
    query = context["request"].GET.copy()
    for dropped in (name, "page"):
        query.pop(dropped, None)
    if value is not None:
        query[name] = str(value).lower()
    marked = SafeString(' aria-current="true"' if value == current else "")
    return format_html('<a href="?{}"{}>{}</a>', query.urlencode(), marked, label)
