"""Closes a player's sockets, on every process, when the right to hold them may have gone."""

import asyncio
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.players.models import ApiToken, Player
from games.players.sessions import read_live_sessions
from games.players.sockets import SIGN_IN_CHANGED, Socket, open_sockets
from games.runtime import background, lanes, news
from games.runtime.sql import execute, placeholders

_CHECKED_AT_ONCE = 100


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user:
        # Django ends the session after this signal, which a quick reconnection could beat.
        request.session.flush()
        news.announce("revoked", user.pk)


@receiver(post_save, sender=Player)
def _player_saved(instance: Player, **_: Any) -> None:
    news.announce("credentials", instance.pk)


@receiver(post_delete, sender=Player)
def _player_deleted(instance: Player, **_: Any) -> None:
    news.announce("revoked", instance.pk)


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    news.announce("revoked", instance.player_id)


@news.on("revoked")
def _close_all(player_id: int) -> None:
    for socket in open_sockets.get(player_id, ()):
        background.spawn(socket.close(SIGN_IN_CHANGED))


@news.on("credentials")
def _check_player(player_id: int) -> None:
    if sockets := list(open_sockets.get(player_id, ())):
        background.spawn(_close_lapsed(sockets))


async def check_everyone() -> None:
    sockets = [socket for group in open_sockets.values() for socket in group]
    for start in range(0, len(sockets), _CHECKED_AT_ONCE):
        await _close_lapsed(sockets[start : start + _CHECKED_AT_ONCE])
        await asyncio.sleep(0.2)


async def _close_lapsed(sockets: list[Socket]) -> None:
    for socket in await lanes.housekeeping.run(_lapsed, sockets):
        await socket.close(SIGN_IN_CHANGED)


def _lapsed(sockets: list[Socket]) -> list[Socket]:
    held = [(socket, socket.identity) for socket in sockets if socket.identity]
    player_ids = [who.player.pk for _, who in held]
    active = f"SELECT id, password FROM {Player._meta.db_table} WHERE is_active"
    passwords = set(execute(f"{active} AND id IN ({placeholders(player_ids)})", player_ids))
    tokens = ApiToken.objects.filter(pk__in=[who.token.pk for _, who in held if who.token])
    token_ids = set(tokens.values_list("pk", flat=True))
    session_keys = read_live_sessions([socket.session_key for socket, _ in held])
    return [
        socket
        for socket, who in held
        if (who.player.pk, who.player.password) not in passwords
        or not (who.token.pk in token_ids if who.token else socket.session_key in session_keys)
    ]
