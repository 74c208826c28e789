"""What happens around every request: its log line, its limits and its headers."""

import logging
import time
from collections.abc import Callable
from typing import TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.security import SecurityMiddleware
from django.utils.encoding import escape_uri_path

from freecell_site.serving.errors import refusal_response
from freecell_site.serving.proxies import is_plain_http_address
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.runtime import api, metrics

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]

LARGEST_BODY = 256 * 1024
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)

logger = logging.getLogger("freecell_site.requests")


def record_request(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        metrics.RESPONSES.labels(response.status_code).inc()
        if request.path not in settings.MONITORING_PATHS:
            milliseconds = (time.perf_counter() - started) * 1000
            path = escape_uri_path(request.path)
            logger.info(
                "%s %s %d %.0f ms", request.method, path, response.status_code, milliseconds
            )
        return response

    return handle


def guard(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        # The admin takes files, and has its own limit.
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length > LARGEST_BODY and not request.path.startswith("/admin/"):
            message = phrase("A request is at most %(most)s KB.", most=LARGEST_BODY // 1024)
            response = refusal_response(request, Refusal("too_large", message))
        else:
            response = get_response(request)
        response.headers["Content-Security-Policy"] = CONTENT_POLICY
        # Under no-cache, Back could still restore a player's page after they have signed out.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return handle


class Security(SecurityMiddleware):
    """Requires https, except at an http address that FREECELL_URL lists, such as a LAN name."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if is_plain_http_address(request) else super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if is_plain_http_address(request):
            del response["Cross-Origin-Opener-Policy"]
            for cookie in response.cookies.values():
                cookie["secure"] = ""
        return response


class ErrorPages:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = api.as_refusal(error)
        return refusal_response(request, refusal) if refusal else None
