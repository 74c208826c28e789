"""Guests are players known only to a session, so that Django still sees a visitor to sign in."""

import base64
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.players import hooks, notices
from games.players.models import Player
from games.players.preferences import usable
from games.players.sessions import GUEST_KEY, find_player
from games.runtime import limits
from games.runtime.slugs import random_slug

VISITOR_COOKIE = "visitor"
_RENEWED_KEY = "renewed"


def create_guest(request: HttpRequest) -> Player:
    """Requests that one visitor sends together share a username, and so make one guest."""
    limits.GUESTS.charge(limits.client_address(request))
    visitor = request.COOKIES.get(VISITOR_COOKIE) or random_slug(32)
    tail = base64.b32encode(salted_hmac("freecell.guest", visitor).digest()).decode().lower()
    guest, _ = Player.objects.get_or_create(
        username=f"Guest {tail}",
        is_guest=True,
        defaults={"password": make_password(None), "last_login": timezone.now()},
    )
    if request.session.session_key:
        request.session.cycle_key()
    request.session[GUEST_KEY] = guest.pk
    _renew_session(request)
    return guest


def find_guest(request: HttpRequest) -> Player | None:
    if GUEST_KEY not in request.session:
        return None
    guest = find_player(request.session[GUEST_KEY])
    if not (guest and guest.is_guest and guest.is_active):
        return None
    if guest.last_login and timezone.now() - guest.last_login > timedelta(days=1):
        Player.objects.filter(pk=guest.pk).update(last_login=timezone.now())
    _renew_session(request)
    return guest


def _renew_session(request: HttpRequest) -> None:
    """A session and its cookie last a year from their last change, and a guest has no other key.

    The month is kept in the session because a socket also finds guests, and cannot set a cookie.
    """
    month = f"{timezone.now():%Y-%m}"
    if request.session.get(_RENEWED_KEY) != month:
        request.session[_RENEWED_KEY] = month


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: Player, **_: Any) -> None:
    if guest := find_guest(request):
        with transaction.atomic():
            hooks.adopt(guest, user)
            notices.adopt(guest, user)
            user.saved_preferences = usable(guest.saved_preferences) | usable(
                user.saved_preferences
            )
            user.save(update_fields=["saved_preferences"])
            guest.delete()
    request.session.pop(GUEST_KEY, None)
