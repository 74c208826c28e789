"""Players made straight in the database, which skips the slow password hash."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore

from games.players.models import Player
from games.runtime.slugs import random_slug


def make_player(**fields: Any) -> Player:
    return Player.objects.create(
        **{"username": f"player-{random_slug(6)}", "password": "matches nothing"} | fields
    )


def session_for(player: Player) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(player.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return str(session.session_key)
