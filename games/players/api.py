import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.players.authentication import identity_or_guest, require_identity
from games.players.models import Player
from games.players.preferences import Preferences
from games.runtime import api


class Me(msgspec.Struct):
    name: str
    guest: bool
    preferences: Preferences


def describe(player: Player) -> Me:
    return Me(player.name, player.is_guest, player.preferences)


@api.documented("me", "The player who is asking", gives=Me)
@api_view(["GET"])
def me(request: Request) -> Response:
    return Response(describe(require_identity(request).player))


@api.documented("set_preferences", "Change some preferences", takes=Preferences, gives=Me)
@api_view(["PATCH"])
def preferences(request: Request) -> Response:
    api.body(request, Preferences)
    changes = api.body(request, dict[str, object])
    player = identity_or_guest(request).player
    player.change_preferences(changes)
    return Response(describe(player))
