"""The language that a player reads: the one they picked, or else their browser's.

The picker only sets a cookie, so that it serves a visitor too. The first page that a player asks
for with that cookie moves the choice into their preferences, which every device then follows.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from games.players.models import Player
from games.players.preferences import usable


def language_of(request: HttpRequest, player: Player | None) -> str:
    saved = player.preferences.language if player else "auto"
    if saved == "auto" or just_picked(request):
        return translation.get_language_from_request(request)
    return saved


def just_picked(request: HttpRequest) -> dict[str, object]:
    """The change of preferences that the picker's cookie asks for."""
    return usable({"language": request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)})
