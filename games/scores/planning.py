"""Daily deals that are still to come."""

from datetime import date

from django.utils import timezone

from games.deals import picking
from games.scores.models import DailyDeal, DailyTry


def daily_deals_from(day: date) -> picking.Match:
    sql = f"SELECT 1 FROM {DailyDeal._meta.db_table} WHERE deal_id = deal.number AND day >= %s"
    return picking.Match(sql, [day.isoformat()])


@picking.hold_back
def _coming_daily() -> picking.Match:
    return daily_deals_from(timezone.localdate())


def is_open(day: date) -> bool:
    today = timezone.localdate()
    return day > today or (day == today and not DailyTry.objects.filter(day=day).exists())
