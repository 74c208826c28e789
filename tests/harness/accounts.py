"""Players made straight in the database, which skips the slow password hash."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore

from games.players.models import Player
from games.runtime.slugs import random_slug

PASSWORD = "eight of spades"


def make_player(**fields: Any) -> Player:
    return Player.objects.create(
        **{"username": f"player-{random_slug(9)}", "password": "matches nothing"} | fields
    )


def make_member(**fields: Any) -> Player:
    """A player with an email address, who can sign in with `PASSWORD`."""
    email = f"{random_slug().lower()}@example.org"
    return make_player(**{"email": email, "password": _hashed_password()} | fields)


@cache
def _hashed_password() -> str:
    return make_password(PASSWORD)


def session_for(player: Player) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(player.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return str(session.session_key)
