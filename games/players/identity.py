"""Who is asking: an account or a guest by the session cookie, or a script by its token."""

from typing import NamedTuple

from django.contrib.auth.middleware import get_user
from django.http import HttpRequest

from games.engine.refusal import Refusal
from games.players.guests import find_guest
from games.players.models import ApiToken, Player


class Identity(NamedTuple):
    player: Player
    token: ApiToken | None = None


def session_player(request: HttpRequest) -> Player | None:
    if "_player" not in request.__dict__:
        user = get_user(request)
        request.__dict__["_player"] = user if isinstance(user, Player) else find_guest(request)
    player: Player | None = request.__dict__["_player"]
    return player


def identify(request: HttpRequest) -> Identity | None:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() in ("bearer", "token"):
        tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
        token = tokens.filter(digest=ApiToken.digest_of(secret.strip())).first()
        if not token:
            raise Refusal("forbidden", "That token is unknown, or has been revoked.")
        return Identity(token.player, token)
    player = session_player(request)
    return Identity(player) if player else None
