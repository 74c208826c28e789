"""Daily deals that are still to come."""

from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from games.deals import picking
from games.deals.signals import retirement_proposed
from games.scores import days
from games.scores.models import DailyDeal, DailyTry


def daily_deals_from(day: date) -> Exists:
    return Exists(DailyDeal.objects.filter(deal=OuterRef("pk"), day__gte=day))


@picking.hold_back
def _coming_daily() -> Exists:
    return daily_deals_from(days.today())


@receiver(retirement_proposed)
def _is_coming_daily(number: int, **_: Any) -> bool:
    return DailyDeal.objects.filter(deal=number, day__gte=days.today()).exists()


def is_open(day: date) -> bool:
    today = days.today()
    return day > today or (day == today and not DailyTry.objects.filter(day=day).exists())
