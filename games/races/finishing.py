"""The order in which a live race's games are won, and its close."""

from datetime import timedelta

from django.db.models import Exists, OuterRef

from games.play.models import GameRecord
from games.races import locking
from games.races.models import Race, Racer
from games.scores.contests import Score, ranked


def give_places(race_id: str) -> None:
    """Gives each new winner a place. The race closes once every game has ended."""
    with locking.changing(race_id) as race:
        games = GameRecord.objects.filter(racer__race=race, racer__is_ghost=False)
        # Read first, so that the race cannot close on a win that has no place yet.
        ends = list(games.values_list("ended_at", flat=True))
        winners = race.racers.filter(place=None, game__status="won").order_by("game__ended_at")
        if not all(ends) and race.racers.filter(is_ghost=True).exists():
            # A ghost's place depends on its rival's time.
            return
        times = winners.values_list("pk", "game__elapsed_ms")
        for _, (racer_id, _) in ranked(times, lambda win: Score(1, win[1])):
            race.places_given += 1
            Racer.objects.filter(pk=racer_id).update(place=race.places_given)
        if race.status == Race.Status.RUNNING and all(ends):
            race.status = Race.Status.FINISHED
            if ends:
                games.update(sealed_until=max(filter(None, ends)) + timedelta(milliseconds=1))


def catch_up() -> None:
    """After a crash, or when the last player still racing has deleted their account."""
    racers = Racer.objects.filter(race=OuterRef("pk"), is_ghost=False)
    unplaced = Exists(racers.filter(place=None, game__status="won"))
    racing = Exists(racers.filter(game__ended_at=None))
    behind = Race.objects.filter(unplaced | ~racing, status=Race.Status.RUNNING)
    for race_id in list(behind.values_list("pk", flat=True)):
        give_places(race_id)
