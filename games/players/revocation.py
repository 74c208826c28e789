"""Closes a socket, on whichever process, once its session, token or password has gone."""

import asyncio
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.players.models import ApiToken, Player
from games.players.sockets import SIGN_IN_CHANGED, Socket, open_sockets
from games.runtime import background
from games.runtime.database import pools
from games.runtime.messaging import pubsub

_CHECKED_AT_ONCE = 100


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user:
        # End the session now. Django does so after this signal, too late for the sockets' check.
        request.session.flush()
        pubsub.publish("credentials", user.pk)


@receiver(post_save, sender=Player)
def _player_changed(instance: Player, **_: Any) -> None:
    pubsub.publish("credentials", instance.pk)


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    pubsub.publish("credentials", instance.player_id)


@pubsub.subscribe("credentials")
def _check_player(player_id: int) -> None:
    if sockets := list(open_sockets.get(player_id, ())):
        background.spawn(_close_lapsed(sockets, pools.reads))


async def check_everyone() -> None:
    sockets = [socket for group in open_sockets.values() for socket in group]
    for start in range(0, len(sockets), _CHECKED_AT_ONCE):
        await _close_lapsed(sockets[start : start + _CHECKED_AT_ONCE], pools.housekeeping)
        await asyncio.sleep(0.2)


async def _close_lapsed(sockets: list[Socket], pool: pools.ThreadPool) -> None:
    for socket in await pool.run(_lapsed, sockets):
        await socket.close(SIGN_IN_CHANGED)


def _lapsed(sockets: list[Socket]) -> list[Socket]:
    known = [(socket, socket.identity) for socket in sockets if socket.identity]
    players = Player.objects.filter(pk__in=[who.player.pk for _, who in known], is_active=True)
    passwords = set(players.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(pk__in=[who.token.pk for _, who in known if who.token])
    token_ids = set(tokens.values_list("pk", flat=True))
    sessions = Session.objects.filter(pk__in=[socket.session_key for socket, _ in known])
    session_keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    return [
        socket
        for socket, who in known
        if (who.player.pk, who.player.password) not in passwords
        or not (who.token.pk in token_ids if who.token else socket.session_key in session_keys)
    ]
