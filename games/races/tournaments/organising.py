"""Making, finding and cancelling tournaments."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play.models import GameRecord
from games.players.models import Player
from games.races.tournaments import models
from games.races.tournaments.models import Schedule, Tournament
from games.runtime import limits
from games.runtime.database import contention
from games.runtime.languages import time_left
from games.runtime.messaging import pubsub
from games.scores.hooks import OpenContest
from games.solver.results import LevelName

MOST_OPEN = 20
_MOST_IN_STRIP = 2
_FURTHEST_START = timedelta(days=366)


class NewTournament(msgspec.Struct, forbid_unknown_fields=True):
    """It starts now, unless `starts_at` is later. One that is not `listed` is found by its link."""

    name: str
    difficulty: LevelName
    deals: Annotated[int, msgspec.Meta(ge=1, le=models.MOST_DEALS)] = 5
    minutes: Annotated[int, msgspec.Meta(ge=models.FEWEST_MINUTES, le=models.MOST_MINUTES)] = 60
    starts_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    listed: bool = False


def find(tournament_id: str) -> Tournament:
    if tournament := Tournament.objects.filter(pk=tournament_id).first():
        return tournament
    raise Refusal("not_found", phrase("There is no such tournament."))


def unfinished() -> QuerySet[Tournament]:
    return Tournament.objects.filter(ends_at__gt=timezone.now())


def in_strip() -> list[OpenContest]:
    """The listed tournaments that end soonest."""
    running = unfinished().filter(listed=True, starts_at__lte=timezone.now()).order_by("ends_at")
    return [
        OpenContest(
            each.title,
            phrase("Ends in %(wait)s", wait=time_left(each.ends_at)),
            each.get_absolute_url(),
        )
        for each in running[:_MOST_IN_STRIP]
    ]


def create(organiser: Player | None, wish: NewTournament) -> Tournament:
    if not organiser or organiser.is_guest:
        raise Refusal("forbidden", phrase("Sign up to make a tournament."))
    name, now = " ".join(wish.name.split()), timezone.now()
    if not 0 < len(name) <= models.LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        message = phrase("Give it a name of up to %(most)d characters.", most=models.LONGEST_NAME)
        raise Refusal("malformed", message)
    starts_at = max(wish.starts_at or now, now)
    if starts_at > now + _FURTHEST_START:
        raise Refusal("malformed", phrase("A tournament must start within a year."))
    if unfinished().filter(organiser=organiser).count() >= MOST_OPEN:
        message = phrase("You can have %(most)d tournaments open at once.", most=MOST_OPEN)
        raise Refusal("too_many", message)
    limits.RACES.charge(organiser.pk)
    return Tournament.objects.create(
        name=name,
        level=wish.difficulty,
        deals=wish.deals,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=wish.minutes),
        listed=wish.listed,
        organiser=organiser,
    )


def require_organiser(player: Player, tournament: Tournament) -> None:
    if tournament.organiser_id != player.pk:
        raise Refusal("forbidden", phrase("Only the organiser can do that."))
    if tournament.status == "finished":
        raise Refusal("closed", phrase("This tournament is over."))


def remove(tournament: Tournament, entry_id: int) -> None:
    """The entry stays, so that its player cannot begin again."""
    tournament.entries.filter(pk=entry_id).update(removed=True)
    pubsub.publish("tournament", tournament.pk)


def cancel(tournament: Tournament) -> None:
    """It ends now with no podium, and its deals open. Games in progress no longer count."""
    now = timezone.now()
    if unfinished().filter(pk=tournament.pk).update(cancelled=True, ends_at=now):
        pubsub.publish("tournament", tournament.pk)
        sealed = GameRecord.objects.filter(sealed_until=tournament.ends_at)
        for number in tournament.rounds.values_list("deal", flat=True):
            sealed.filter(deal_id=number).exclude(ended_at=None).update(sealed_until=now)
            # One at a time, since the writer locks these in an order of its own.
            for game_id in list(sealed.filter(deal_id=number).values_list("pk", flat=True)):
                sealed.filter(pk=game_id).update(sealed_until=now)
            contention.let_others_write()
    tournament.refresh_from_db()


def open_scheduled() -> None:
    """Gives each schedule the tournament that is running, or else its next."""
    now = timezone.now()
    for schedule in Schedule.objects.filter(enabled=True):
        starts_at, length = next_start(schedule, now), timedelta(minutes=schedule.minutes)
        fields = {"name": schedule.name, "level": schedule.level, "deals": schedule.deals}
        Tournament.objects.get_or_create(
            schedule=schedule,
            starts_at=starts_at,
            defaults=fields | {"ends_at": starts_at + length, "listed": True},
        )


def next_start(schedule: Schedule, now: datetime) -> datetime:
    """Of the turn that is running, or else the next. It keeps its hour through summer time."""
    first = datetime.combine(schedule.first_day, schedule.at, timezone.get_default_timezone())
    period = timedelta(days=schedule.every)
    latest = first + period * max(0, (now.astimezone(first.tzinfo) - first) // period)
    is_over = latest.astimezone(UTC) + timedelta(minutes=schedule.minutes) <= now
    return (latest + period * is_over).astimezone(UTC)
