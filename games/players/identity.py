"""Who is asking: an account or a guest by the session cookie, or a script by its token."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.players.guests import VISITOR_COOKIE, find_guest
from games.players.models import ApiToken, Player
from games.runtime.slugs import random_slug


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
            raise Refusal("forbidden", phrase("That token is unknown, or has been revoked."))
        return Identity(token.player, token)
    player = session_player(request)
    return Identity(player) if player else None


def mark_visitors(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. Every page sets the CSRF cookie, and one that names a visitor's future guest.

    Any page can post: it sends the moves that were made offline.
    """

    def handle(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        # After a server's error, the database may be unable to say who is asking.
        is_page = request.method == "GET" and is_html and response.status_code < 500
        if is_page:
            get_token(request)
        if VISITOR_COOKIE in request.COOKIES:
            if request.session.modified:
                response.delete_cookie(VISITOR_COOKIE, samesite="Lax")
        elif is_page and not session_player(request):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                VISITOR_COOKIE, random_slug(32), secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return handle
