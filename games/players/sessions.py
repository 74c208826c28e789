"""Django's database sessions and their players, read without building a query each time.

Every request and every socket starts here, and after a restart they all start at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from types import MappingProxyType
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.players.models import Player
from games.runtime.database.prepared import find_row, find_rows, prepared

GUEST_KEY = "guest"

_players_at_hand: ContextVar[Mapping[int, Player]] = ContextVar(
    "players", default=MappingProxyType({})
)


class SessionStore(db.SessionStore):
    read_already: str | None = None

    def load(self) -> dict[str, Any]:
        data = self.read_already or read_live_sessions([self.session_key]).get(self.session_key)
        # Django's own read also forgets a key that names nothing.
        return self.decode(data) if data else super().load()


class Backend(AllowAllUsersModelBackend):
    """A deactivated player's password passes, and allauth then says why they cannot sign in."""

    def get_user(self, user_id: int) -> Player | None:
        player = find_player(user_id)
        return player if player and player.is_active else None


def find_player(player_id: int) -> Player | None:
    return _players_at_hand.get().get(player_id) or find_row(Player, player_id)


@contextmanager
def read_ahead(sessions: Sequence[SessionStore]) -> Iterator[None]:
    """In this block, all these sessions and their players have cost two queries between them."""
    stored = read_live_sessions([session.session_key for session in sessions])
    for session in sessions:
        session.read_already = stored.get(session.session_key)
    named = [each[key] for each in sessions for key in (SESSION_KEY, GUEST_KEY) if key in each]
    earlier = _players_at_hand.set(find_rows(Player, [int(player_id) for player_id in named]))
    try:
        yield
    finally:
        _players_at_hand.reset(earlier)


def read_live_sessions(keys: Sequence[str | None]) -> dict[str | None, str]:
    """The encoded data of each that exists and has not expired."""
    return dict(_unexpired(list(keys), timezone.now()))


@prepared
def _unexpired(keys: list[str | None], now: datetime) -> QuerySet[Session, tuple[str, str]]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=now).values_list(
        "pk", "session_data"
    )
