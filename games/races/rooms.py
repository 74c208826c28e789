"""A live race from its creation to the deal."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.deals import picking
from games.deals.models import Deal
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import ranked, starting
from games.play.models import GameRecord
from games.players.identity import Identity
from games.players.models import Player
from games.races import attendance, ghosts
from games.races.kinds import LiveRace
from games.races.locking import changing, not_found
from games.races.models import BEFORE_THE_DEAL, CHALLENGE, Race, Racer
from games.runtime import limits
from games.runtime.slugs import random_slug

FEWEST_RACERS, MOST_RACERS = 2, 32
COUNTDOWN = timedelta(seconds=5)
IDLE_FOR = timedelta(hours=1)


def create(identity: Identity, level: str, series: str = "", *, listed: bool = False) -> Race:
    limits.RACES.charge(identity.player.pk)
    race_id = random_slug()
    with transaction.atomic():
        race = Race.objects.create(id=race_id, level=level, series=series or race_id, listed=listed)
        race.racers.create(player=identity.player, by_token=bool(identity.token))
    return race


def join(identity: Identity, race_id: str) -> None:
    with changing(race_id) as race:
        if race.racers.filter(player=identity.player).update(seen_at=timezone.now()):
            return
        _require_waiting(race)
        if race.racers.count() >= MOST_RACERS:
            raise Refusal(
                "full", phrase("This race is full: it holds %(most)s players.", most=MOST_RACERS)
            )
        race.racers.create(player=identity.player, by_token=bool(identity.token))


def leave(player: Player, race_id: str) -> None:
    with changing(race_id) as race:
        _require_waiting(race)
        race.racers.filter(player=player).delete()


def remove(host: Player, race_id: str, racer_id: int) -> None:
    with changing(race_id) as race:
        _racers_of_host(race, host, phrase("Only the host can remove a player."))
        _require_waiting(race)
        race.racers.filter(pk=racer_id).delete()


def set_listed(host: Player, race_id: str, *, listed: bool) -> None:
    """For the whole series, since a rematch can be opened from any of its races."""
    with changing(race_id) as race:
        _racers_of_host(race, host, phrase("Only the host can list the room."))
        _require_waiting(race)
        race.listed = listed
        Race.objects.filter(series=race.series).update(listed=listed)


def start(host: Player, race_id: str) -> None:
    with changing(race_id) as race:
        racers = _racers_of_host(race, host, phrase("Only the host can start the race."))
        _require_waiting(race)
        if len(_present(racers)) < FEWEST_RACERS:
            raise Refusal(
                "too_few", phrase("A race needs two players who are here. Share the link first.")
            )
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
        racers = _present(list(race.racers.select_related("player")), attendance.RELOAD_TIME)
        if len(racers) < FEWEST_RACERS:
            race.status, race.starts_at = Race.Status.WAITING, None
            return
        deal = picking.at_random(race.level, ranked.seen_by, [r.player_id for r in racers])
        _deal(race, racers, deal)


def start_with_ghost(player: Player, race_id: str) -> None:
    """There is nobody to wait for, so there is no countdown."""
    # Chosen first, since no move can be stored on SQLite while the room is locked.
    level = Race.objects.filter(pk=race_id).values_list("level", flat=True).first()
    win = ghosts.nearest(player.pk, level) if level else None
    with changing(race_id) as race:
        if race.racers.filter(player=player, is_ghost=False, game__isnull=False).exists():
            return
        racers = _racers_of_host(race, player, phrase("Only the host can start the race."))
        _require_waiting(race)
        racers = _present(racers)
        if len(racers) > 1:
            raise Refusal("not_allowed", phrase("Someone has joined, so you need no ghost."))
        if not win:
            raise Refusal("no_deals", phrase("There is no ghost to race at this level."))
        limits.NEW_GAMES.charge(player.pk)
        _deal(race, racers, win.deal)
        race.racers.create(player_id=win.player_id, game=win, is_ghost=True)
        race.starters += 1


def _deal(race: Race, racers: list[Racer], deal: Deal) -> None:
    """Anyone else in the room is left out."""
    race.racers.exclude(pk__in=[racer.pk for racer in racers]).delete()
    # One clock for all.
    now, limit = timezone.now(), settings.TIME_LIMIT_SECONDS
    for racer in racers:
        racer.game = starting.new_record(
            racer.player,
            deal,
            cells=deal.cells,
            started_at=now,
            time_limit_ms=limit * 1000,
            contest=LiveRace(race.pk).contest,
            sealed_until=now + timedelta(seconds=limit),
            by_token=racer.by_token,
        )
    GameRecord.objects.bulk_create([racer.game for racer in racers if racer.game])
    Racer.objects.bulk_update(racers, ["game"])
    race.status, race.starts_at, race.starters = Race.Status.RUNNING, now, len(racers)


def rematch(identity: Identity, race_id: str) -> str:
    """The first racer to ask opens the series' next room, and the rest join it."""
    race = Race.objects.filter(pk=race_id).first()
    if not race:
        raise not_found()
    if race.status in CHALLENGE:
        raise Refusal("not_allowed", phrase("Only a live race has a rematch."))
    own = race.racers.filter(player=identity.player, is_ghost=False)
    if not own.filter(game__ended_at__isnull=False).exists():
        raise Refusal("forbidden", phrase("Finish your game in this race first."))
    # The first race's row is locked, so that racers from any of the series open one room.
    with changing(race.series):
        undealt = Race.objects.filter(series=race.series, status__in=BEFORE_THE_DEAL)
        following = undealt.order_by("pk").first() or create(
            identity, race.level, race.series, listed=race.listed
        )
    join(identity, following.pk)
    return following.pk


def _racers_of_host(race: Race, player: Player, otherwise: str) -> list[Racer]:
    race.racers.filter(player=player).update(seen_at=timezone.now())
    racers = list(race.racers.order_by("pk"))
    host = attendance.host_among([racer.seen_at for racer in racers])
    if not racers or racers[host].player_id != player.pk:
        raise Refusal("forbidden", otherwise)
    return racers


def _present(racers: list[Racer], allowance: timedelta = timedelta()) -> list[Racer]:
    return [
        racer
        for racer in racers
        if not attendance.is_away(racer.seen_at, by_token=racer.by_token, allowance=allowance)
    ]


def _require_waiting(race: Race) -> None:
    if race.status == Race.Status.EXPIRED:
        raise Refusal("expired", phrase("This room stood idle and has closed. Open a new one."))
    if race.status != Race.Status.WAITING:
        raise Refusal("started", phrase("This race has already started."))
