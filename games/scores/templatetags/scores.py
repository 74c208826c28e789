from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.scores.ranking import Page, Row

register = template.Library()

_CHART_WIDTH, _CHART_HEIGHT = 300, 100


@register.filter
def clock(milliseconds: int | None) -> str:
    """``1:07.3``, or ``2:05:09`` past an hour."""
    if milliseconds is None:
        return "–"
    minutes, tenths = divmod(milliseconds // 100, 600)
    if minutes >= 60:
        return f"{minutes // 60}:{minutes % 60:02}:{tenths // 10:02}"
    return f"{minutes}:{tenths / 10:04.1f}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "par"


@register.filter
def with_own_row(page: Page) -> list[Row]:
    if not page.me or page.me in page.results:
        return page.results
    return sorted([*page.results, page.me], key=lambda row: row.rank)


@register.simple_tag(takes_context=True)
def choice(
    context: template.Context, name: str, value: object, current: object, label: str
) -> SafeString:
    """A link to this page's first part, with one filter changed."""
    query = context["request"].GET.copy()
    for dropped in (name, "page"):
        query.pop(dropped, None)
    if value is not None:
        query[name] = str(value).lower()
    marked = SafeString(' aria-current="true"' if value == current else "")
    return format_html('<a href="?{}"{}>{}</a>', query.urlencode(), marked, label)


@register.inclusion_tag("scores/chart.html")
def progress_chart(times: list[int]) -> dict[str, object]:
    slowest = max(times)
    step = _CHART_WIDTH / (len(times) - 1)
    points = " ".join(
        f"{index * step:.1f},{_CHART_HEIGHT * (1 - time / (slowest or 1)):.1f}"
        for index, time in enumerate(times)
    )
    return {"points": points, "first": times[0], "last": times[-1]}
