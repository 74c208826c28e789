"""What Statistics leads with: four measures of the recent hands, compared and charted."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext

from games.engine.phrases import phrase
from games.runtime.languages import translate
from games.scores.hands.recent import Period, Recent
from games.scores.pages.figures import clock

# Fewer hands than this are shown, but no change is read into them.
LEAST_TO_JUDGE = 10


class Measure(NamedTuple):
    name: str
    of: Callable[[Period], float | None]
    write: Callable[[float], str]
    # A chart's top, for the one measure of which more is better.
    perfect: float | None = None


class Comparison(NamedTuple):
    name: str
    before: str
    last: str
    # "better" or "worse". Empty if it is the same, or there is too little to go by.
    change: str


class Chart(NamedTuple):
    """`points` and `dots` are SVG's, in a square of 100."""

    name: str
    points: str
    dots: str
    top: str
    bottom: str
    first: str
    last: str
    first_at: datetime
    last_at: datetime


def _percent(value: float) -> str:
    return gettext("%(percent)s%%") % {"percent": round(value)}


def _decimal(value: float) -> str:
    return number_format(f"{value:g}").replace("-", "−")


def _seconds(milliseconds: float) -> str:
    return clock(round(milliseconds))


_WINS = Measure(phrase("Hands won"), lambda some: 100 * some.won / some.played, _percent, 100)
_TIME = Measure(phrase("Time to win"), lambda some: some.median_ms, _seconds)
_MEASURES = (
    _WINS,
    _TIME,
    Measure(phrase("Moves over par"), lambda some: some.over_par, _decimal),
    Measure(phrase("Undos a hand"), lambda some: some.undos, _decimal),
)


def comparisons(recent: Recent) -> list[Comparison]:
    return [_compare(measure, recent.before, recent.last) for measure in _MEASURES]


def charts(recent: Recent) -> list[Chart]:
    trend = recent.trend
    # A single hand's share of wins is all or nothing.
    measures = [each for each in _MEASURES if each is not _WINS or trend[0].played > 1]
    dates = trend[0].first_at, trend[-1].last_at
    drawn = [_chart(each, list(map(each.of, trend)), *dates) for each in measures]
    return [chart for chart in drawn if chart]


def chart_of_times(times: Sequence[int], first_at: datetime, last_at: datetime) -> Chart | None:
    return _chart(_TIME, times, first_at, last_at)


def _compare(measure: Measure, before: Period | None, last: Period) -> Comparison:
    old, new = measure.of(before) if before else None, measure.of(last)
    was, now = ("–" if value is None else measure.write(value) for value in (old, new))
    if not before or before.played < LEAST_TO_JUDGE or old is None or new is None or was == now:
        change = ""
    else:
        change = "better" if (new > old) == bool(measure.perfect) else "worse"
    return Comparison(translate(measure.name), was, now, change)


def _chart(
    measure: Measure, values: Sequence[float | None], first_at: datetime, last_at: datetime
) -> Chart | None:
    known = {place: value for place, value in enumerate(values) if value is not None}
    if len(known) < 2:
        return None
    first, *_, last = known.values()
    # The scale takes in zero, so that a small change looks small.
    bottom = min(0, *known.values())
    top = measure.perfect or max(1, *known.values())
    points = [
        f"{100 * place / (len(values) - 1):.1f},{100 * (top - value) / (top - bottom):.1f}"
        for place, value in known.items()
    ]
    return Chart(
        name=translate(measure.name),
        points=" ".join(points),
        dots="".join(f"M{point}h0" for point in points),
        top=measure.write(top),
        bottom=measure.write(bottom),
        first=measure.write(first),
        last=measure.write(last),
        first_at=first_at,
        last_at=last_at,
    )
