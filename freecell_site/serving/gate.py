"""Unless FREECELL_SIGNUP is `open`, every route and socket needs an account, except those here."""

import io
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from freecell_site.serving.errors import refusal_response
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play.models import GameRecord
from games.players.identity import identify, session_player
from games.players.sessions import SessionStore
from games.runtime import api
from games.runtime.database import pools

_OPEN = re.compile(
    r"""
    /accounts/(login|signup|inactive)/
    | /accounts/(password/reset|confirm-email)/.*
    | /invite/[^/]+/
    | (/ws)?/watch/[^/]+/
    | /manifest\.webmanifest
    | /service-worker\.js
    """,
    re.VERBOSE,
)
# What a share link's page asks for. On an open site, a ranked win needs no key.
_OPEN_WITH_SHARE_KEY = re.compile(r"/api/v1/games/(?P<game>[\w-]+)/(replay|export|analysis)/")


def _admits(request: HttpRequest) -> bool:
    if _OPEN.fullmatch(request.path) or request.path in settings.MONITORING_PATHS:
        return True
    shared, key = _OPEN_WITH_SHARE_KEY.fullmatch(request.path), request.GET.get("key", "")
    if shared and key.isalnum() and GameRecord.objects.filter(pk=shared["game"], share_key=key):
        return True
    if request.path.startswith(("/api/", "/ws/")):
        identity = identify(request)
        player = identity.player if identity else None
    else:
        player = session_player(request)
    # A guest from before the site closed keeps their games by signing up or in.
    return player is not None and not player.is_guest


def for_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def handle(request: HttpRequest) -> HttpResponse:
        try:
            admitted = _admits(request)
        except (Refusal, DatabaseError) as error:
            return refusal_response(request, api.as_refusal(error) or api.unavailable())
        if admitted:
            return get_response(request)
        if request.path.startswith(("/api/", "/ws/")) and request.path != "/api/v1/docs/":
            return refusal_response(
                request, Refusal("forbidden", phrase("Sign in to use this site."))
            )
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return get_response if settings.SIGNUP == "open" else handle


def for_sockets(application: Any) -> Any:
    async def handle(scope: Any, receive: Any, send: Any) -> None:
        request = ASGIRequest({**scope, "method": "GET"}, io.BytesIO())
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        try:
            admitted = await pools.reads.run(_admits, request)
        except (Refusal, DatabaseError):
            admitted = False
        await (application if admitted else refuse_socket)(scope, receive, send)

    return application if settings.SIGNUP == "open" else handle


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
