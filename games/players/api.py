import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.players import notices
from games.players.authentication import identity_or_guest, require_identity, viewer
from games.players.models import Player
from games.players.notices import ShownNotice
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


class Notices(msgspec.Struct):
    notices: list[ShownNotice]


@api.documented("notices", "What admins have told the player, or everyone", gives=Notices)
@api_view(["GET"])
def waiting_notices(request: Request) -> Response:
    return Response(Notices(notices.waiting_for(viewer(request))))


@api.documented("dismiss_notice", "Dismiss a notice, on every device", gives=Notices)
@api_view(["POST"])
def dismiss_notice(request: Request, notice_id: str) -> Response:
    player = require_identity(request).player
    notices.dismiss(player, notice_id)
    return Response(Notices(notices.waiting_for(player)))
