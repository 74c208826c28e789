"""What an admin, a sign-up or a deletion does to a player's results."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.messaging import pubsub
from games.scores import hooks, scoring
from games.scores.boards import entries, strikes
from games.scores.hands import streaks
from games.scores.hands.outcomes import BY_STANDING
from games.scores.models import HandRecord, Result, StaleRows, StruckPlayer


def set_standing(results: list[Result], standing: Result.Standing, reason: str = "") -> None:
    with transaction.atomic():
        games = [result.pk for result in results]
        Result.objects.filter(pk__in=games).update(standing=standing)
        fixed = HandRecord.objects.filter(pk__in=games, fixed=True, ended_at__isnull=False)
        fixed.update(outcome=BY_STANDING[standing])
        for result in results:
            strikes.tell_of_standing(result, standing, reason)
        for game in GameRecord.objects.filter(pk__in=games).exclude(contest=""):
            hooks.win_struck(game, standing == Result.Standing.STRUCK)
        for player_id in {result.player_id for result in results}:
            scoring.rebuild(player_id)


@receiver([post_save, post_delete], sender=StruckPlayer)
def _player_struck_or_restored(instance: StruckPlayer, origin: object = None, **_: Any) -> None:
    # If the strike is deleted along with its player, there are no rows to rebuild.
    if not isinstance(origin, Player) and getattr(origin, "model", None) is not Player:
        scoring.rebuild(instance.player_id)


def relist(player: Player) -> None:
    scoring.rebuild(player.pk)
    # A new name changes no row, but open boards show it.
    pubsub.publish("boards", None)


def take_off_boards(player: Player) -> None:
    entries.place(player.pk, entries.rebuilt(player.pk, []))


def adopt_results(guest: Player, player: Player) -> None:
    # Move the notes first: any scoring of the guest then either finishes before this, or aborts.
    unscored = StaleRows.objects.filter(player=guest).update(player=player)
    guest.results.exclude(game__practice="").delete()
    struck = not hasattr(player, "struck") and (
        StruckPlayer.objects.filter(player=guest).update(player=player)
    )
    moved = guest.results.update(player=player) + streaks.adopt_hands(guest, player)
    if moved or unscored or struck:
        scoring.rebuild(player.pk)


def download(player: Player) -> dict[str, Iterable[object]]:
    return {
        "results": player.results.values().iterator(),
        "hands": player.hands.values().iterator(),
        "streaks": player.streaks.values("level", "current", "best"),
        "daily_tries": player.daily_tries.values("day", "game").iterator(),
    }
