"""Errors in the site's own design, or as JSON under /api/."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext, gettext_lazy

from freecell_site.context import site
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play.access import Sealed
from games.runtime import api
from games.runtime.languages import translate

_TITLES = {
    400: gettext_lazy("Bad request"),
    403: gettext_lazy("Forbidden"),
    404: gettext_lazy("Not found"),
    409: gettext_lazy("Conflict"),
    413: gettext_lazy("Request entity too large"),
    429: gettext_lazy("Too many requests"),
    500: gettext_lazy("Internal server error"),
    503: gettext_lazy("Service unavailable"),
}


def refusal_response(
    request: HttpRequest, refusal: Refusal, *, personal: bool = True
) -> HttpResponse:
    status = api.status_for(refusal.code)
    message = translate(refusal.message)
    if request.path.startswith(("/api/v1/", "/ws/")):
        return JsonResponse({"code": refusal.code, "message": message}, status=status)
    if isinstance(refusal, Sealed):
        context = {"title": gettext("Not open yet"), "message": message, "waits": True}
        return render(request, "error.html", context, status=status)
    context = {
        "may_be_private": status == 404 and request.path.startswith("/games/"),
        "title": _TITLES[status],
        "message": message,
    }
    # Rendered without the request, the page makes no query. The database may be what failed.
    context |= site(request)
    page = render_to_string("error.html", context, request if personal and status < 500 else None)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(
        request, Refusal("malformed", phrase("That request could not be read."))
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, Refusal("forbidden", phrase("Your account may not do that.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = phrase("That form had expired. Go back, reload the page and send it again.")
    return refusal_response(request, Refusal("forbidden", message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(
        request, Refusal("not_found", phrase("There is nothing at this address."))
    )


def too_many_requests(request: HttpRequest) -> HttpResponse:
    message = phrase("Too many attempts. Try again in a few minutes.")
    return refusal_response(request, Refusal("rate_limited", message))


def server_error(request: HttpRequest) -> HttpResponse:
    message = phrase("Something went wrong on the server. Your games are saved.")
    return refusal_response(request, Refusal("server_error", message))
