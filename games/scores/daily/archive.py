"""Past daily deals: which days there are, and how a player did on each."""

import calendar
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from django.db.migrations.recorder import MigrationRecorder

from games.players.models import Player
from games.scores.daily import days, tries
from games.scores.models import DailyDeal

# Only "won" counts for the streak. "practised" is any other win, and "none" a day with no deal.
Mark: TypeAlias = Literal["won", "practised", "tried", "open", "none"]


class Day(NamedTuple):
    day: date
    mark: Mark


def first_day() -> date:
    """When the site began. One that moved to a new database is older than its tables."""
    moments = (
        MigrationRecorder.Migration.objects.values_list("applied", flat=True).first(),
        Player.objects.values_list("date_joined", flat=True).first(),
    )
    drawn = DailyDeal.objects.order_by("day").values_list("day", flat=True)[:1]
    return min([*(days.day_of(moment) for moment in moments if moment), *drawn])


def month_of(day: date, player: Player | None, first: date, last: date) -> list[list[Day | None]]:
    weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
    marks = _marks(player, weeks[0][0], min(weeks[-1][-1], last)) if player else {}

    def cell(each: date) -> Day:
        return Day(each, marks.get(each, "open") if first <= each <= last else "none")

    return [[cell(each) if each.month == day.month else None for each in week] for week in weeks]


def _marks(player: Player, first: date, last: date) -> dict[date, Mark]:
    own_tries = player.daily_tries.filter(day__range=(first, last)).exclude(game__ended_at=None)
    marks: dict[date, Mark] = dict.fromkeys(own_tries.values_list("day", flat=True), "tried")
    deals = dict(DailyDeal.objects.filter(day__range=(first, last)).values_list("day", "deal"))
    wins = player.games.filter(deal__in=deals.values(), status="won").exclude(opened_as="midway")
    won = set(wins.values_list("deal", flat=True))
    # Until today's try is over, a mark would tell which deal it is.
    known = [day for day in deals if day in marks or day < days.today()]
    marks |= dict.fromkeys((day for day in known if deals[day] in won), "practised")
    return marks | dict.fromkeys(tries.days_won(player), "won")
