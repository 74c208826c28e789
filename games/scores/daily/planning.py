"""Daily deals that are still to come."""

from datetime import date

from django.db.models import QuerySet

from games.runtime.database.prepared import prepared
from games.scores.daily import days
from games.scores.models import DailyDeal, DailyTry


@prepared
def _daily_deals_from(day: date) -> QuerySet[DailyDeal, tuple[int]]:
    return DailyDeal.objects.filter(day__gte=day).values_list("deal_id")


def coming_dailies() -> list[int]:
    return [number for (number,) in _daily_deals_from(days.today())]


def is_open(day: date) -> bool:
    today = days.today()
    return day > today or (day == today and not DailyTry.objects.filter(day=day).exists())
