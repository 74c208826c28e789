from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest

from games.players import notices
from games.players.identity import session_player
from games.players.preferences import Preferences


def player(request: HttpRequest) -> dict[str, Any]:
    found = session_player(request) if hasattr(request, "session") else None
    return {
        "player": found,
        "preferences": found.preferences if found else Preferences(),
        # Called only by a page that shows it.
        "bulletin": lambda: msgspec.to_builtins(notices.waiting_for(found)),
        "sends_email": settings.SENDS_EMAIL,
    }
