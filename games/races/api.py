from typing import Annotated

import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.play.api import owned_game
from games.players.authentication import identity_or_guest, require_identity, viewer
from games.players.models import Player
from games.races import attendance, challenges, nicknames, rooms
from games.races.models import BEFORE_THE_DEAL
from games.races.standings import Room, read_snapshot
from games.runtime import api
from games.solver.results import LevelName


class NewRace(msgspec.Struct, forbid_unknown_fields=True):
    difficulty: LevelName


class Entry(msgspec.Struct):
    """Only a guest has a `nickname`. Joining again changes it."""

    nickname: str | None = None


class Removal(msgspec.Struct, forbid_unknown_fields=True):
    """`racer` is the `id` of a standing."""

    racer: Annotated[int, msgspec.Meta(ge=1, lt=2**53)]


class Listing(msgspec.Struct, forbid_unknown_fields=True):
    listed: bool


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
    snapshot = read_snapshot(race_id)
    if player and snapshot.room.status in BEFORE_THE_DEAL:
        attendance.mark_present(race_id, [player.pk])
        if player.pk in snapshot.away:
            snapshot = read_snapshot(race_id)
    return Response(snapshot.seen_by(player))


@api.documented(
    "join_race", "Join a race before it starts, or begin a challenge", takes=Entry, gives=Room
)
@api_view(["POST"])
def join(request: Request, race_id: str) -> Response:
    typed = api.body(request, Entry).nickname
    nickname = None if typed is None else nicknames.read(typed)
    identity = identity_or_guest(request)
    if nickname is not None:
        nicknames.choose(identity.player, nickname)
    if challenges.is_challenge(race_id):
        challenges.accept(identity, race_id)
    else:
        rooms.join(identity, race_id)
    return _room(race_id, identity.player)


@api.documented("remove_racer", "Remove a player, as the host", takes=Removal, gives=Room)
@api_view(["POST"])
def remove(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    rooms.remove(player, race_id, api.body(request, Removal).racer)
    return _room(race_id, player)


@api.documented(
    "list_race", "Show a room on the home page or not, as the host", takes=Listing, gives=Room
)
@api_view(["POST"])
def listing(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    rooms.set_listed(player, race_id, listed=api.body(request, Listing).listed)
    return _room(race_id, player)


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


@api.documented("race_ghost", "Start at once against a ghost, if alone in the room", gives=Room)
@api_view(["POST"])
def ghost(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    rooms.start_with_ghost(player, race_id)
    return _room(race_id, player)


@api.documented("rematch", "Open or join the next race of the same players", gives=Room)
@api_view(["POST"])
def rematch(request: Request, race_id: str) -> Response:
    identity = require_identity(request)
    return _room(rooms.rematch(identity, race_id), identity.player)


@api.documented("challenge", "Beat my time: open a won game's deal to friends", gives=Room)
@api_view(["POST"])
def challenge(request: Request, game_id: str) -> Response:
    win = owned_game(request, game_id)
    return _room(challenges.send(win), win.player)


@api.documented("close_challenge", "Take no more players, as the sender", gives=Room)
@api_view(["POST"])
def close(request: Request, race_id: str) -> Response:
    player = require_identity(request).player
    challenges.close(player, race_id)
    return _room(race_id, player)
