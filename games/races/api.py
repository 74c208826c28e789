import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.players.authentication import identity_or_guest, require_identity, viewer
from games.players.models import Player
from games.races import rooms
from games.races.standings import Room, read_snapshot
from games.runtime import api
from games.solver.results import LevelName


class NewRace(msgspec.Struct, forbid_unknown_fields=True):
    difficulty: LevelName


def _room(race_id: str, player: Player | None, status: int = 200) -> Response:
    return Response(read_snapshot(race_id).seen_by(player), status)


@api.documented("new_race", "Open a room, as its host", takes=NewRace, gives=Room, status=201)
@api_view(["POST"])
def races(request: Request) -> Response:
    level = api.body(request, NewRace).difficulty
    identity = identity_or_guest(request)
    return _room(rooms.create(identity, level).pk, identity.player, 201)


@api.documented("race", "A race and its standings", gives=Room)
@api_view(["GET"])
def race(request: Request, race_id: str) -> Response:
    player = viewer(request)
    room = read_snapshot(race_id).seen_by(player)
    if player and room.status == "waiting":
        rooms.mark_present(race_id, [player.pk])
    return Response(room)


@api.documented("join_race", "Join a race that has not started", gives=Room)
@api_view(["POST"])
def join(request: Request, race_id: str) -> Response:
    identity = identity_or_guest(request)
    rooms.join(identity, race_id)
    return _room(race_id, identity.player)


@api.documented("leave_race", "Leave a race that has not started", gives=Room)
@api_view(["POST"])
def leave(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    rooms.leave(player, race_id)
    return _room(race_id, player)


@api.documented("start_race", "Begin the countdown, as the host", gives=Room)
@api_view(["POST"])
def start(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    rooms.start(player, race_id)
    return _room(race_id, player)


@api.documented("rematch", "Open or join the next race of the same players", gives=Room)
@api_view(["POST"])
def rematch(request: Request, race_id: str) -> Response:
    identity = require_identity(request)
    return _room(rooms.rematch(identity, race_id), identity.player)
