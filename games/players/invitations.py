"""Signing up by invitation. Opening its link puts the invitation's key in the visitor's session."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from games.players.models import Invitation

_SESSION_KEY = "invitation"


def _usable(key: str | None) -> QuerySet[Invitation]:
    if settings.SIGNUP != "invite":
        return Invitation.objects.none()
    return Invitation.objects.filter(
        key=key, revoked=False, used__lt=F("places"), expires_at__gt=timezone.now()
    )


def _unusable(request: HttpRequest) -> HttpResponse:
    """Offers to sign in, since whoever opens it again has often used it."""
    return TemplateResponse(request, "account/signup_closed.html", {"invited": True}, status=404)


def accept(request: HttpRequest, key: str) -> HttpResponse:
    """Does not use up a place, since chat apps open a link to preview it."""
    if settings.SIGNUP != "open" and not request.user.is_authenticated:
        if not _usable(key).exists():
            return _unusable(request)
        request.session[_SESSION_KEY] = key
    return redirect("account_signup")


def may_sign_up(request: HttpRequest) -> bool:
    return settings.SIGNUP == "open" or _usable(request.session.get(_SESSION_KEY)).exists()


@contextmanager
def taking_a_place(request: HttpRequest) -> Iterator[None]:
    """Takes the place first, so that two cannot both get the last. A failed sign-up returns it."""
    if settings.SIGNUP == "open":
        yield
        return
    key = request.session.get(_SESSION_KEY)
    if not _usable(key).update(used=F("used") + 1):
        raise ImmediateHttpResponse(_unusable(request))
    try:
        yield
    except Exception:
        Invitation.objects.filter(key=key).update(used=F("used") - 1)
        raise
    del request.session[_SESSION_KEY]
