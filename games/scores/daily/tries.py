"""One deal for everyone each day, and one try at it for each account."""

from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef

from games.deals import picking
from games.deals.models import Deal, Level
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import kinds, starting
from games.play.models import GameRecord
from games.players.identity import Identity
from games.players.models import Player
from games.scores.daily import days
from games.scores.models import DailyDeal, DailyTry

_LEVEL_BY_WEEKDAY = (Level.EASY,) * 2 + (Level.NORMAL,) * 3 + (Level.HARD, Level.NORMAL)


def todays_deal() -> DailyDeal:
    return deal_of(days.today())


def deal_of(day: date) -> DailyDeal:
    """Drawn at random when first needed, even after its day, unless an admin has chosen it."""
    if chosen := DailyDeal.objects.select_related("deal").filter(day=day).first():
        return chosen
    deal = picking.at_random(_LEVEL_BY_WEEKDAY[day.weekday()], seen_by_anyone, [])
    return DailyDeal.objects.get_or_create(day=day, defaults={"deal": deal})[0]


def seen_by_anyone(_: list[int]) -> list[Exists]:
    return [Exists(used.objects.filter(deal=OuterRef("pk"))) for used in (GameRecord, DailyDeal)]


def seals_on(number: int) -> list[kinds.Seal]:
    today = days.today()
    is_todays = DailyDeal.objects.filter(day=today, deal=number).exists()
    return [kinds.Seal(kinds.Daily(today), days.end_of(today))] if is_todays else []


def try_of(player: Player | None, day: date) -> GameRecord | None:
    if not player:
        return None
    return GameRecord.objects.filter(daily_try__player=player, daily_try__day=day).first()


def play(identity: Identity) -> GameRecord:
    """Today's try: the one already begun, or a new one."""
    player = identity.player
    if player.is_guest:
        raise Refusal(
            "forbidden", phrase("The daily deal allows one try an account. Sign up to play it.")
        )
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
        sealed_until=days.end_of(daily.day),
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
    over = daily.day < days.today() or (own_try and own_try.ended_at)
    return daily.deal if over else None


def days_won(player: Player) -> set[date]:
    won = player.results.filter(daily__isnull=False).exclude(standing="struck")
    return set(filter(None, won.values_list("daily", flat=True)))


def streak(player: Player) -> int:
    """Daily deals won ranked on consecutive days. Today is skipped while it can still be won."""
    won_days = days_won(player)
    day = days.today()
    if day not in won_days and not (
        (own := try_of(player, day)) and (own.ended_at or own.practice)
    ):
        day -= timedelta(days=1)
    count = 0
    while day - timedelta(days=count) in won_days:
        count += 1
    return count
