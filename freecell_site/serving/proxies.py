"""Names the mistakes of a reverse proxy or of FREECELL_URL, on the page and in the log."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from freecell_site.serving.errors import refusal_response
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.runtime.limits import client_address
from games.runtime.origins import own_origins

_UNKNOWN_ADDRESS = phrase(
    "This server does not know this address. Its admin can add it to FREECELL_URL."
)
_NO_PROTOCOL = phrase(
    "This site is at an https address, and this request did not come marked as "
    "https. The proxy in front of it must send the header X-Forwarded-Proto: "
    "https."
)
_NO_UPGRADE = phrase(
    "The proxy in front of this site blocks WebSockets. Its admin must pass the "
    "Upgrade and Connection headers, over HTTP/1.1."
)
_NO_STATIC_FILES = phrase(
    "A page could not load /static/. FreeCell needs a whole host name: a proxy "
    "cannot put it under a path such as /cards/."
)
# Scanners can cause most of these, so each is logged only this often.
_QUIET_SECONDS = 3600

logger = logging.getLogger(__name__)
_logged_at: dict[str, float] = {}


def explain_mistakes(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def handle(request: HttpRequest) -> HttpResponse:
        if not (mistake := _find_mistake(request)):
            return get_response(request)
        now = time.monotonic()
        if mistake not in _logged_at or now - _logged_at[mistake] > _QUIET_SECONDS:
            _logged_at[mistake] = now
            names = ("Host", "Origin", "X-Forwarded-Proto")
            logger.warning(
                "%s %.300r", mistake, {name: request.headers.get(name) for name in names}
            )
        # A form sent from another site also ends here, and is forbidden as by the CSRF check.
        code = "misconfigured" if request.method == "GET" else "forbidden"
        return refusal_response(request, Refusal(code, mistake), personal=False)

    return handle


def _find_mistake(request: HttpRequest) -> str | None:
    if request.path in settings.MONITORING_PATHS:
        return None
    try:
        host = request.get_host()
    except DisallowedHost:
        return _UNKNOWN_ADDRESS
    if _would_redirect_for_ever(request, host):
        return _NO_PROTOCOL
    if _comes_from_an_unknown_address(request):
        return _UNKNOWN_ADDRESS
    if request.path.startswith("/ws/") and _lost_its_upgrade(request):
        return _NO_UPGRADE
    # base.html asks for this only when its stylesheet did not load.
    return _NO_STATIC_FILES if request.META["QUERY_STRING"] == "unstyled" else None


def is_plain_http_address(request: HttpRequest) -> bool:
    """Whether the request is for an http address that FREECELL_URL lists."""
    origin = f"http://{request.headers.get('Host', '').lower()}"
    return not request.is_secure() and origin in settings.CSRF_TRUSTED_ORIGINS


def _would_redirect_for_ever(request: HttpRequest, host: str) -> bool:
    if not settings.SECURE_SSL_REDIRECT or request.is_secure() or is_plain_http_address(request):
        return False
    # Browsers send Sec-Fetch headers only over https, and to localhost.
    on_https = "Sec-Fetch-Mode" in request.headers and not host.startswith(("localhost", "127."))
    return on_https or "X-Forwarded-Proto" not in request.headers


def _comes_from_an_unknown_address(request: HttpRequest) -> bool:
    """A proxy has rewritten Host or dropped its port, so the site's own page looks foreign."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return False
    page = request.headers.get("Origin")
    if request.path.startswith("/ws/"):
        page = page or request.headers.get("Referer")
    elif request.method == "GET" or "Authorization" in request.headers:
        return False
    return page is not None and "/".join(page.split("/")[:3]) not in own_origins(request)


def _lost_its_upgrade(request: HttpRequest) -> bool:
    """A page cannot see why a handshake failed, so it asks again with a plain request."""
    key = f"lost-upgrade:{client_address(request)}"
    if "Sec-WebSocket-Key" in request.headers:
        cache.set(key, True, 30)
    return bool(cache.get(key))
