"""Guests are players known only to a session, so that Django still sees a visitor to sign in."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.players.models import Player
from games.players.preferences import usable
from games.players.sessions import GUEST_KEY, SessionStore, find_player
from games.players.signals import guest_adopted
from games.runtime import limits
from games.runtime.slugs import random_slug

KEPT_FOR = timedelta(days=30)


def create_guest(request: HttpRequest) -> Player:
    limits.GUESTS.charge(limits.client_address(request))
    guest = Player.objects.create(
        username=f"Guest {random_slug(16)}",
        password=make_password(None),
        is_guest=True,
        last_login=timezone.now(),
    )
    if request.session.session_key:
        request.session.cycle_key()
    request.session[GUEST_KEY] = guest.pk
    return guest


def find_guest(request: HttpRequest) -> Player | None:
    if GUEST_KEY not in request.session:
        return None
    guest = find_player(request.session[GUEST_KEY])
    if not (guest and guest.is_guest and guest.is_active):
        return None
    if guest.last_login and timezone.now() - guest.last_login > timedelta(days=1):
        Player.objects.filter(pk=guest.pk).update(last_login=timezone.now())
    return guest


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: Player, **_: Any) -> None:
    if guest := find_guest(request):
        with transaction.atomic():
            guest_adopted.send(Player, guest=guest, player=user)
            user.saved_preferences = usable(guest.saved_preferences) | usable(
                user.saved_preferences
            )
            user.save(update_fields=["saved_preferences"])
            guest.delete()
    request.session.pop(GUEST_KEY, None)


def clear_stale_guests() -> None:
    stale = Player.objects.filter(is_guest=True, last_login__lt=timezone.now() - KEPT_FOR)
    # One at a time, so that no transaction holds the database for long.
    for guest in list(stale[:5000]):
        guest.delete()
    SessionStore.clear_expired()
