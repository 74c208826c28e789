"""A race from its creation to the deal. Each change holds the race's row, and is announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.deals import picking
from games.engine.refusal import Refusal
from games.play import kinds, ranked, starting
from games.play.models import GameRecord
from games.players.identity import Identity
from games.players.models import Player
from games.races.models import Race, Racer
from games.runtime import limits, news

FEWEST_RACERS, MOST_RACERS = 2, 16
COUNTDOWN = timedelta(seconds=5)
# A host unseen for this long yields to the next racer.
ABSENT_AFTER = timedelta(seconds=15)
IDLE_FOR = timedelta(hours=1)


def not_found() -> Refusal:
    return Refusal("not_found", "There is no such race, or it has been cleared away.")


@contextmanager
def changing(race_id: str) -> Iterator[Race]:
    with transaction.atomic():
        race = Race.objects.select_for_update(no_key=True).filter(pk=race_id).first()
        if not race:
            raise not_found()
        yield race
        race.active_at = timezone.now()
        race.save()
        news.announce("race", race_id)


def host_among(seen: list[datetime]) -> int:
    """The earliest arrival who is still there, by place in the order of arrival."""
    present_since = timezone.now() - ABSENT_AFTER
    return next((index for index, moment in enumerate(seen) if moment > present_since), 0)


def create(identity: Identity, level: str) -> Race:
    limits.RACES.charge(identity.player.pk)
    with transaction.atomic():
        race = Race.objects.create(level=level)
        race.racers.create(player=identity.player, by_token=bool(identity.token))
    return race


def join(identity: Identity, race_id: str) -> None:
    with changing(race_id) as race:
        if race.racers.filter(player=identity.player).update(seen_at=timezone.now()):
            return
        _require_waiting(race)
        if race.racers.count() >= MOST_RACERS:
            raise Refusal("full", f"This race is full: it holds {MOST_RACERS} players.")
        race.racers.create(player=identity.player, by_token=bool(identity.token))


def leave(player: Player, race_id: str) -> None:
    with changing(race_id) as race:
        _require_waiting(race)
        race.racers.filter(player=player).delete()


def start(player: Player, race_id: str) -> None:
    with changing(race_id) as race:
        race.racers.filter(player=player).update(seen_at=timezone.now())
        racers = list(race.racers.order_by("pk"))
        if not racers or racers[host_among([r.seen_at for r in racers])].player_id != player.pk:
            raise Refusal("forbidden", "Only the host can start the race.")
        _require_waiting(race)
        if len(racers) < FEWEST_RACERS:
            raise Refusal("too_few", "A race needs two players. Share the link first.")
        race.status = Race.Status.COUNTDOWN
        race.starts_at = timezone.now() + COUNTDOWN


def deal_if_due(race_id: str) -> None:
    with changing(race_id) as race:
        if (
            race.status != Race.Status.COUNTDOWN
            or not race.starts_at
            or race.starts_at > timezone.now()
        ):
            return
        racers = list(race.racers.select_related("player"))
        deal = picking.at_random(race.level, *ranked.seen_by([r.player for r in racers]))
        # One clock for all.
        now, limit = timezone.now(), settings.TIME_LIMIT_SECONDS
        for racer in racers:
            racer.game = starting.new_record(
                racer.player,
                deal,
                started_at=now,
                time_limit_ms=limit * 1000,
                contest=kinds.Race(race.pk).contest,
                sealed_until=now + timedelta(seconds=limit),
                by_token=racer.by_token,
            )
        GameRecord.objects.bulk_create([racer.game for racer in racers if racer.game])
        Racer.objects.bulk_update(racers, ["game"])
        race.status, race.starts_at = Race.Status.RUNNING, now


def rematch(identity: Identity, race_id: str) -> str:
    """The first racer to ask opens the next room, and the rest join it."""
    with changing(race_id) as race:
        if not race.racers.filter(player=identity.player, game__ended_at__isnull=False).exists():
            raise Refusal("forbidden", "Finish your game in this race first.")
        if not race.rematch or race.rematch.status != Race.Status.WAITING:
            race.rematch = create(identity, race.level)
        next_id = race.rematch.pk
    join(identity, next_id)
    return next_id


def mark_present(race_id: str, player_ids: list[int]) -> None:
    waiting = Racer.objects.filter(race=race_id, race__status=Race.Status.WAITING)
    waiting.filter(player__in=player_ids).update(seen_at=timezone.now())


def _require_waiting(race: Race) -> None:
    if race.status == Race.Status.EXPIRED:
        raise Refusal("expired", "This room stood idle and has closed. Open a new one.")
    if race.status != Race.Status.WAITING:
        raise Refusal("started", "This race has already started.")
