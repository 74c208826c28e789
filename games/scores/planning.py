"""Daily deals that are still to come."""

from datetime import date

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.deals import picking
from games.scores.models import DailyDeal, DailyTry


def daily_deals_from(day: date) -> Exists:
    return Exists(DailyDeal.objects.filter(deal=OuterRef("pk"), day__gte=day))


@picking.hold_back
def _coming_daily() -> Exists:
    return daily_deals_from(timezone.localdate())


def is_open(day: date) -> bool:
    today = timezone.localdate()
    return day > today or (day == today and not DailyTry.objects.filter(day=day).exists())
