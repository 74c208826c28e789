"""The kinds of game that are played against others."""

from games.engine.phrases import phrase
from games.engine.shared.game import Terms
from games.play.kinds import Kind
from games.play.models import GameRecord
from games.players.models import Player
from games.races import finishing
from games.races.models import Racer
from games.runtime.messaging import pubsub

RACE_TERMS = Terms(pausable=False, coachable=False, one_try=True)


class _Raced(Kind, frozen=True):
    race_id: str

    has_rivals = True

    @property
    def terms(self) -> Terms:
        return RACE_TERMS

    def opens_to(self, viewer: Player, record: GameRecord) -> bool:
        racers = Racer.objects.filter(race=self.race_id, is_ghost=False)
        finished = racers.filter(player=viewer, game__ended_at__isnull=False)
        return finished.exists() and racers.filter(game=record).exists()

    def on_progress(self) -> None:
        pubsub.publish("race", self.race_id)


class LiveRace(_Raced, frozen=True):
    name = "race"

    def when_it_opens(self, wait: str) -> str:
        return phrase(
            "This race is still being run. Its games open to each racer as they finish, "
            "and to others when it ends, in %(wait)s at the latest.",
            wait=wait,
        )

    def on_end(self) -> None:
        finishing.give_places(self.race_id)


class Challenge(_Raced, frozen=True):
    """Beat my time: a race's terms, for one player at a time."""

    name = "challenge"
    unsealed_by_its_end = True
