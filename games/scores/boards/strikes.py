"""Tells a player of a strike, and takes that back when the strike is undone."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.players import notices
from games.players.models import Notice
from games.scores.models import Result, StruckPlayer


def tell_of_standing(result: Result, standing: Result.Standing, reason: str) -> None:
    if standing == Result.Standing.STRUCK:
        notices.tell(result.player_id, Notice.Kind.WIN_STRUCK, reason, about=result.pk)
    else:
        notices.withdraw(result.player_id, Notice.Kind.WIN_STRUCK, about=result.pk)


def reason_for(result: Result) -> str:
    told = result.player.notices.filter(kind=Notice.Kind.WIN_STRUCK, about=result.pk)
    return told.values_list("text", flat=True).first() or ""


@receiver(post_save, sender=StruckPlayer)
def _player_struck(instance: StruckPlayer, **_: Any) -> None:
    notices.tell(instance.player_id, Notice.Kind.PLAYER_STRUCK, instance.reason)


@receiver(post_delete, sender=StruckPlayer)
def _player_restored(instance: StruckPlayer, **_: Any) -> None:
    notices.withdraw(instance.player_id, Notice.Kind.PLAYER_STRUCK)
