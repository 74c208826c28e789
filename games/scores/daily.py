"""One deal for everyone each UTC day, and one try at it for each account."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.deals import picking
from games.deals.models import Deal, Level
from games.engine.refusal import Refusal
from games.play import kinds, starting
from games.play.models import GameRecord
from games.players.identity import Identity
from games.players.models import Player
from games.runtime.timestamps import start_of
from games.scores import planning
from games.scores.models import DailyDeal, DailyTry

_LEVEL_BY_WEEKDAY = (Level.EASY,) * 2 + (Level.NORMAL,) * 3 + (Level.HARD, Level.NORMAL)


class Day(NamedTuple):
    day: date
    # "won", "tried", "open" (a deal not finished by the player), or "none".
    mark: str


def todays_deal() -> DailyDeal:
    """Drawn at random when first needed, unless an admin has chosen it."""
    today = timezone.localdate()
    if chosen := DailyDeal.objects.select_related("deal").filter(day=today).first():
        return chosen
    played = Exists(GameRecord.objects.filter(deal=OuterRef("pk")))
    used = planning.daily_deals_from(date.min)
    deal = picking.at_random(_LEVEL_BY_WEEKDAY[today.weekday()], played, used)
    return DailyDeal.objects.get_or_create(day=today, defaults={"deal": deal})[0]


def try_of(player: Player | None, day: date) -> GameRecord | None:
    if not player:
        return None
    return GameRecord.objects.filter(daily_try__player=player, daily_try__day=day).first()


def play(identity: Identity) -> GameRecord:
    """Today's try: the one already begun, or a new one."""
    player = identity.player
    if player.is_guest:
        raise Refusal("forbidden", "The daily deal allows one try an account. Sign up to play it.")
    daily = todays_deal()
    if begun := try_of(player, daily.day):
        return begun
    if not daily.fixed_level:
        DailyDeal.objects.filter(pk=daily.pk, fixed_level="").update(fixed_level=daily.deal.level)
        daily.refresh_from_db()
    record = starting.new_record(
        player,
        daily.deal,
        contest=kinds.Daily(daily.day).contest,
        sealed_until=start_of(daily.day + timedelta(days=1)),
        by_token=bool(identity.token),
        level=daily.fixed_level,
    )
    try:
        with transaction.atomic():
            record.save(force_insert=True)
            DailyTry.objects.create(player=player, day=daily.day, game=record)
    except IntegrityError:
        return DailyTry.objects.get(player=player, day=daily.day).game
    return record


def revealed_deal(daily: DailyDeal, own_try: GameRecord | None) -> Deal | None:
    over = daily.day < timezone.localdate() or (own_try and own_try.ended_at)
    return daily.deal if over else None


def streak(player: Player) -> int:
    """Daily deals won ranked on consecutive days. Today is skipped while it can still be won."""
    won = player.results.filter(daily__isnull=False).exclude(standing="struck")
    days = set(won.values_list("daily", flat=True))
    day = timezone.localdate()
    if day not in days and not ((own := try_of(player, day)) and (own.ended_at or own.practice)):
        day -= timedelta(days=1)
    count = 0
    while day - timedelta(days=count) in days:
        count += 1
    return count


def month_of(day: date, player: Player | None) -> list[list[Day | None]]:
    weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
    shown = (weeks[0][0], min(weeks[-1][-1], timezone.localdate()))
    marks = dict.fromkeys(
        DailyDeal.objects.filter(day__range=shown).values_list("day", flat=True), "open"
    )
    if player:
        tries = (
            player.daily_tries.filter(day__range=shown)
            .exclude(game__ended_at=None)
            .values_list("day", "game__status")
        )
        marks |= {tried: "won" if status == "won" else "tried" for tried, status in tries}
    return [
        [Day(each, marks.get(each, "none")) if each.month == day.month else None for each in week]
        for week in weeks
    ]
