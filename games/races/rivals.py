"""A player's races, for their history, their download, and the account that a guest becomes."""

from collections.abc import Iterable

from django.db.models import F

from games.engine.phrases import phrase
from games.players.models import Player
from games.races import standings
from games.races.models import Nickname, Racer
from games.scores.pages.history import RaceResult


def results_of(game_ids: list[str]) -> dict[str, RaceResult]:
    # A race's win that was then sent as a challenge is listed with its race, which came first.
    entered = Racer.objects.filter(game__in=game_ids, is_ghost=False).order_by("-pk")
    rows = entered.values_list("game", "race", "race__starters")
    race_of = {game: (race, starters) for game, race, starters in rows}
    entrants = standings.read_entrants([race for race, _ in race_of.values()])
    return {
        game: RaceResult(
            id=race,
            place=next((each.standing.place for each in entrants[race] if each.game == game), None),
            rivals=[_name_of(each.standing) for each in entrants[race] if each.game != game],
            racers=starters or len(entrants[race]),
        )
        for game, (race, starters) in race_of.items()
    }


def _name_of(rival: standings.Standing) -> str:
    return phrase("%(name)s (ghost)", name=rival.player) if rival.ghost else rival.player


def adopt_racers(guest: Player, player: Player) -> None:
    # Where both took part, the time to beat is the one to keep.
    sent = guest.racing.filter(game=F("race__to_beat"))
    player.racing.filter(race__in=sent.values("race")).delete()
    player.racing.filter(is_ghost=True, race__racers__player=guest).delete()
    guest.racing.exclude(race__racers__player=player).update(player=player)


def download(player: Player) -> dict[str, Iterable[object]]:
    own = player.racing.filter(is_ghost=False)
    return {
        "races": own.values("race", "game", "place", listed=F("race__listed")).iterator(),
        "nickname": Nickname.objects.filter(player=player).values_list("text", flat=True),
    }
