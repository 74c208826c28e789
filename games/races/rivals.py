"""What the apps below this one learn of races: who may watch a game, and who it was against."""

from typing import Any

from django.dispatch import receiver

from games.play import access
from games.play.models import GameRecord
from games.players.models import Player
from games.races import standings
from games.races.models import Racer
from games.scores.pages import history


@access.opens_to_rivals
def _has_finished_against(viewer: Player, record: GameRecord) -> bool:
    races = Racer.objects.filter(game=record).values("race")
    return Racer.objects.filter(
        race__in=races, player=viewer, game__ended_at__isnull=False
    ).exists()


@receiver(history.games_listed)
def _add_rivals(games: list[history.PastGame], **_: Any) -> None:
    # A race's win that was then sent as a challenge is listed with its race, which came first.
    entered = Racer.objects.filter(game__in=[game.id for game in games]).order_by("-pk")
    race_of = dict(entered.values_list("game", "race"))
    entrants = standings.read_entrants(race_of.values())
    for game in games:
        if race_id := race_of.get(game.id):
            field = entrants[race_id]
            game.race = history.RaceResult(
                id=race_id,
                place=next((each.standing.place for each in field if each.game == game.id), None),
                rivals=[each.standing.player for each in field if each.game != game.id],
            )
