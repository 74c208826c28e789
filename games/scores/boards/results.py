"""Turns ranked wins into results, and keeps the boards and streaks in step with them."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.engine.shared.game import Game
from games.play import kinds
from games.play.models import GameRecord, Practice
from games.play.signals import deal_studied, game_summarised, games_adopted
from games.players.models import Player
from games.players.signals import data_requested, deletion_begun
from games.runtime.database.prepared import find_row
from games.runtime.messaging import pubsub
from games.scores.boards import definitions, entries
from games.scores.hands import outcomes, streaks
from games.scores.models import Result, StruckPlayer


@receiver(game_summarised)
def _follow_game(game_id: str, before: Game, after: Game, **_: Any) -> None:
    was, now = ((game.ended_at, game.practice, game.hinted) for game in (before, after))
    if was == now:
        return
    # Read again, because a guest who signs in passes their games to the account.
    record = find_row(GameRecord, game_id)
    assert record
    if after.status == "won" and before.status != "won" and not after.practice:
        _record_win(record)
    else:
        streaks.follow(record.player_id, record.deal_id)


@receiver(post_save, sender=GameRecord)
def _follow_restart(instance: GameRecord, **_: Any) -> None:
    # One made offline arrives after the game that it replaced, which then looked given up.
    if instance.opened_as == Practice.SEEN:
        streaks.follow(instance.player_id, instance.deal_id)


@receiver(deal_studied)
def _follow_study(player: Player, number: int, **_: Any) -> None:
    streaks.follow(player.pk, number)


def _record_win(record: GameRecord) -> None:
    assert record.ended_at
    too_fast = outcomes.is_too_fast(record.moves, record.elapsed_ms)
    player = entries.lock(record.player_id)
    result = Result.objects.create(
        game=record,
        player=player,
        level=record.level,
        daily=record.kind.day if isinstance(record.kind, kinds.Daily) else None,
        elapsed_ms=record.elapsed_ms,
        moves=record.moves,
        over_par=record.moves - (record.par or 0),
        unbroken=not (record.undos or record.pauses),
        won_at=record.ended_at,
        standing=Result.Standing.HELD if too_fast else Result.Standing.LISTED,
    )
    listed = [] if too_fast else [result]
    entries.place(player, listed, streaks=streaks.retally(player, record.deal_id))


def rebuild_rows(player_id: int) -> None:
    with transaction.atomic():
        player = entries.lock(player_id)
        entries.remove(player)
        listed = player.results.filter(standing=Result.Standing.LISTED)
        entries.place(player, list(definitions.contenders(listed)))
        streaks.recount(player)
        pubsub.publish("boards", None)


def set_standing(results: list[Result], standing: Result.Standing) -> None:
    with transaction.atomic():
        Result.objects.filter(pk__in=[result.pk for result in results]).update(standing=standing)
        for player_id in sorted({result.player_id for result in results}):
            rebuild_rows(player_id)


@receiver([post_save, post_delete], sender=StruckPlayer)
def _player_struck_or_restored(instance: StruckPlayer, origin: object = None, **_: Any) -> None:
    # If the strike is deleted along with its player, there are no rows to rebuild.
    if not isinstance(origin, Player) and getattr(origin, "model", None) is not Player:
        rebuild_rows(instance.player_id)


@receiver(deletion_begun)
def _player_deleted(player: Player, **_: Any) -> None:
    if not player.is_guest:
        entries.remove(player)
        pubsub.publish("boards", None)


@receiver(games_adopted)
def _adopt_results(guest: Player, player: Player, **_: Any) -> None:
    guest.results.exclude(game__practice="").delete()
    struck = not hasattr(player, "struck") and (
        StruckPlayer.objects.filter(player=guest).update(player=player)
    )
    if guest.results.update(player=player) or struck:
        rebuild_rows(player.pk)
    elif guest.streaks.exists():
        streaks.recount(entries.lock(player.pk))


@receiver(data_requested)
def _download(player: Player, **_: Any) -> dict[str, Iterable[object]]:
    return {
        "results": player.results.values().iterator(),
        "streaks": player.streaks.values("level", "tally"),
        "daily_tries": player.daily_tries.values("day", "game").iterator(),
    }
