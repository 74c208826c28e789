"""Beat my time: a race against a win, which each player takes when they like."""

import threading
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.deals.pacing import brief_transaction
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import access, ranked, starting
from games.play.models import GameRecord
from games.players.identity import Identity
from games.players.models import Player
from games.races import locking
from games.races.kinds import Challenge
from games.races.models import CHALLENGE, Race
from games.runtime import limits
from games.runtime.slugs import random_slug

MOST_PLAYERS = 100
# The clock never stops, so a try that is left must end by itself.
_SHORTEST_LIMIT_MS = 3_600_000

_accepting = threading.Lock()


def send(win: GameRecord) -> str:
    """A win has one challenge. Sending it again only finds that, open or closed."""
    if not access.can_be_sent(win):
        message = phrase(
            "Only a whole game that you won can be sent, once others have stopped playing it."
        )
        raise Refusal("not_allowed", message)
    limits.RACES.charge(win.player_id)
    race_id = random_slug()
    with transaction.atomic():
        fields = {"id": race_id, "series": race_id, "level": win.level, "status": Race.Status.OPEN}
        race, is_new = Race.objects.get_or_create(to_beat=win, defaults=fields)
        if is_new:
            race.racers.create(player_id=win.player_id, game=win)
    return race.pk


def is_challenge(race_id: str) -> bool:
    return Race.objects.filter(pk=race_id, status__in=CHALLENGE).exists()


def accept(identity: Identity, race_id: str) -> None:
    """Deals the player their one try, and starts its clock."""
    player, by_token = identity.player, bool(identity.token)
    # A link can bring a crowd at once. Each pauses after its turn, to let moves in.
    with _accepting, brief_transaction(), locking.changing(race_id) as race:
        if race.racers.filter(player=player).exists():
            return
        if race.status != Race.Status.OPEN or not race.to_beat:
            raise Refusal("closed", phrase("This link is closed to new players."))
        if race.racers.count() >= MOST_PLAYERS:
            raise Refusal(
                "full", phrase("This link is full: it holds %(most)s players.", most=MOST_PLAYERS)
            )
        access.require_unsealed(player, race.to_beat)
        limits.NEW_GAMES.charge(player.pk)
        deal, fields = starting.restart_of(race.to_beat)
        now, limit = timezone.now(), max(_SHORTEST_LIMIT_MS, 2 * race.to_beat.elapsed_ms)
        fields |= {
            "asked_for": ranked.against_friend(player, deal.number, by_token=by_token),
            "contest": Challenge(race.pk).contest,
            "started_at": now,
            "time_limit_ms": min(limit, 2**31 - 1),
            "sealed_until": now + timedelta(milliseconds=limit),
        }
        record = starting.new_record(player, deal, **fields)
        ranked.after_opening(record)
        record.save(force_insert=True)
        race.racers.create(player=player, by_token=by_token, game=record)


def close(sender: Player, race_id: str) -> None:
    """Those who have begun play on, and keep the results."""
    with locking.changing(race_id) as race:
        if not race.to_beat or race.to_beat.player_id != sender.pk:
            raise Refusal("forbidden", phrase("Only the player who sent a link can close it."))
        race.status = Race.Status.CLOSED
