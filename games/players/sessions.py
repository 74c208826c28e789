"""Django's database sessions, read without building a query each time.

Every request and every socket starts here, and after a restart they all start at once.
"""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from games.players.models import Player
from games.runtime.sql import execute, find_row


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        rows = execute(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            [self.session_key, connection.ops.adapt_datetimefield_value(timezone.now())],
        )
        # Django's own read also forgets a key that names nothing.
        return self.decode(rows[0][0]) if rows else super().load()


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Player | None:
        player = find_row(Player, user_id)
        return player if player and self.user_can_authenticate(player) else None
