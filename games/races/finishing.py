"""Follows the racers' games: progress, the order of the finish, and changes of owner."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import F, Max
from django.dispatch import receiver

from games.engine.shared.game import Game
from games.play import kinds
from games.play.models import GameRecord
from games.play.signals import game_summarised, games_adopted
from games.players.models import Player
from games.players.signals import data_requested
from games.races import rooms
from games.races.models import Nickname, Race
from games.runtime.messaging import pubsub


@receiver(game_summarised)
def _follow(game_id: str, kind: kinds.Kind, before: Game, after: Game, **_: Any) -> None:
    if not isinstance(kind, kinds.Race):
        return
    race_id = kind.race_id
    if before.is_over or not after.is_over:
        pubsub.publish("race", race_id)
        return
    with rooms.changing(race_id) as race:
        if isinstance(kind, kinds.Challenge):
            GameRecord.objects.filter(pk=game_id).update(sealed_until=F("ended_at"))
        elif after.status == "won":
            last = race.racers.aggregate(last=Max("place", default=0))["last"]
            race.racers.filter(game=game_id).update(place=last + 1)
        close_if_over(race)


def close_if_over(race: Race) -> None:
    games = GameRecord.objects.filter(racer__race=race)
    ends = list(games.values_list("ended_at", flat=True))
    if race.status == Race.Status.RUNNING and all(ends):
        race.status = Race.Status.FINISHED
        if ends:
            games.update(sealed_until=max(filter(None, ends)) + timedelta(milliseconds=1))


@receiver(games_adopted)
def _adopt_racers(guest: Player, player: Player, **_: Any) -> None:
    # Where both took part, the time to beat is the one to keep.
    sent = guest.racing.filter(game=F("race__to_beat"))
    player.racing.filter(race__in=sent.values("race")).delete()
    guest.racing.exclude(race__racers__player=player).update(player=player)


@receiver(data_requested)
def _download(player: Player, **_: Any) -> dict[str, Iterable[object]]:
    return {
        "races": player.racing.values("race", "game", "place").iterator(),
        "nickname": Nickname.objects.filter(player=player).values_list("text", flat=True),
    }
