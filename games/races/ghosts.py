"""Chooses a ghost: another player's listed win, for someone who has nobody to race."""

from statistics import median

from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from games.deals import hooks
from games.deals.models import Deal
from games.play.models import GameRecord, Study
from games.scores.hands import form, streaks
from games.scores.models import Result

# The choice is among this many of a level's latest wins, so that it is quick on any site.
MOST_CONSIDERED = 1000
_OWN_WINS_COUNTED = 10


def is_on_offer(player_id: int, level: str) -> bool:
    return _on_offer(player_id, level).exists()


def nearest(player_id: int, level: str) -> GameRecord | None:
    """A player with no time of their own yet gets a middling one."""
    wins = _on_offer(player_id, level)
    usual_ms = usual_time_ms(player_id, level) or _median_time_ms(wins)
    if usual_ms is None:
        return None
    found = wins.order_by(Abs(F("elapsed_ms") - usual_ms), "-won_at").select_related("game__deal")
    return next((win.game for win in found[:1]), None)


def usual_time_ms(player_id: int, level: str) -> int | None:
    """The player's form, or until they have one, the median of their latest wins."""
    if own := form.form_of(streaks.hands_at(player_id, level)):
        return own.ms
    return _median_time_ms(_latest_wins(level).filter(player=player_id)[:_OWN_WINS_COUNTED])


def _median_time_ms(wins: QuerySet[Result]) -> int | None:
    times = list(wins.values_list("elapsed_ms", flat=True))
    return round(median(times)) if times else None


def _latest_wins(level: str) -> QuerySet[Result]:
    return Result.objects.filter(level=level, standing=Result.Standing.LISTED).order_by("-won_at")


def _on_offer(player_id: int, level: str) -> QuerySet[Result]:
    by_others = _latest_wins(level).exclude(player=player_id)
    listed = by_others.filter(
        player__is_guest=False, player__is_active=True, player__deleted_at=None, player__struck=None
    )
    games = GameRecord.objects.filter(deal=OuterRef("game__deal"))
    # A ghost's deal is hidden only from the player who races it.
    secret = games.filter(sealed_until__gt=timezone.now()).exclude(
        racer__race__racers__is_ghost=True
    )
    return Result.objects.filter(
        ~Exists(games.filter(player=player_id)),
        ~Exists(Study.objects.filter(player=player_id, deal_number=OuterRef("game__deal"))),
        ~Exists(secret),
        pk__in=listed.values("pk")[:MOST_CONSIDERED],
        elapsed_ms__lt=settings.TIME_LIMIT_SECONDS * 1000,
        game__deal__level=level,
        game__deal__status=Deal.Status.ROTATION,
    ).exclude(game__deal__in=hooks.promised_deals())
