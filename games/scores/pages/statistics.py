"""The Statistics page: the recent hands at one level, and then the whole record."""

from typing import Literal

import msgspec
from django.utils.translation import gettext

from games.players.models import Player
from games.runtime.timestamps import to_ms
from games.scores.hands import recent
from games.scores.hands.numbered import NUMBERED, by_number
from games.scores.hands.statistics import Count, Record, records_of
from games.scores.models import Outcome, Result
from games.scores.pages import improvement
from games.solver.results import LevelName


class LevelFilter(msgspec.Struct):
    level: LevelName | Literal["numbered"] | None = None


def page_of(player: Player, level: str | None) -> dict[str, object]:
    records = records_of(player)
    others = {
        gettext("Daily deals and races"): sum(
            (each.contests for each in records.values()), Count()
        ),
        gettext("Practice"): sum((each.practice for each in records.values()), Count()),
    }
    played = [name for name, record in records.items() if record.ranked.played]
    context: dict[str, object] = {
        "levels": {name: each for name, each in records.items() if name in played or each.best_ms},
        "others": {name: count for name, count in others.items() if count.played},
    }
    numbered = by_number(player)
    if not (level in played or (level == NUMBERED and numbered)):
        latest = {name: _latest_hand_at(player, name) for name in played}
        if numbered:
            latest[NUMBERED] = to_ms(numbered.last.last_at)
        level = max(latest, key=latest.__getitem__, default=None)
    if level and (hands := numbered if level == NUMBERED else recent.at_level(player, level)):
        context |= {
            "played_levels": played,
            "has_numbered": bool(numbered),
            "shown": level,
            "recent": hands,
            "comparisons": improvement.comparisons(hands),
            "charts": improvement.charts(hands),
            "charted": (charted := sum(period.played for period in hands.trend)),
            "hands_to_go": max(0, recent.COMPARED + improvement.LEAST_TO_JUDGE - charted),
            "all_wins": level in records and _chart_of_all_wins(player, level, records[level]),
        }
    return context


def _latest_hand_at(player: Player, level: str) -> int:
    hands = player.hands.filter(level=level).exclude(outcome=Outcome.OPEN)
    return hands.order_by("-began_at").values_list("began_at", flat=True)[0]


def _chart_of_all_wins(player: Player, level: str, record: Record) -> improvement.Chart | None:
    """For a player whose first hands have left the other charts."""
    if record.ranked.played <= recent.CHARTED or not record.progress:
        return None
    wins = player.results.filter(standing=Result.Standing.LISTED, level=level)
    dates = wins.order_by("won_at").values_list("won_at", flat=True)
    return improvement.chart_of_times(record.progress, dates[0], dates.reverse()[0])
