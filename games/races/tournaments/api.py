from typing import Annotated

import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.play import states
from games.play.live import registry
from games.players.authentication import identity_or_guest, require_identity, viewer
from games.races import nicknames
from games.races.api import Entry
from games.races.tournaments import organising, playing
from games.races.tournaments.standings import TournamentPage, read_page
from games.runtime import api
from games.runtime.database.pools import on_loop
from games.scores.pages.history import PageNumber


class WantedPage(msgspec.Struct):
    page: PageNumber = 1


class Expulsion(msgspec.Struct, forbid_unknown_fields=True):
    """`player` is the `id` of a row of the standings."""

    player: Annotated[int, msgspec.Meta(ge=1, lt=2**53)]


@api.documented(
    "new_tournament",
    "Make a tournament",
    takes=organising.NewTournament,
    gives=TournamentPage,
    status=201,
)
@api_view(["POST"])
def tournaments(request: Request) -> Response:
    player = viewer(request)
    made = organising.create(player, api.body(request, organising.NewTournament))
    return Response(read_page(made, 1, player), 201)


@api.documented(
    "tournament", "A tournament and its standings", asks=WantedPage, gives=TournamentPage
)
@api_view(["GET"])
def tournament(request: Request, tournament_id: str) -> Response:
    page = api.query(request.GET, WantedPage).page
    return Response(read_page(organising.find(tournament_id), page, viewer(request)))


@api.documented(
    "next_deal", "Join, and resume or begin the next deal", takes=Entry, gives=states.State
)
@api_view(["POST"])
def next_deal(request: Request, tournament_id: str) -> Response:
    found, typed = organising.find(tournament_id), api.body(request, Entry).nickname
    nickname = None if typed is None else nicknames.read(typed)
    playing.require_running(found)
    identity = identity_or_guest(request)
    if nickname is not None:
        nicknames.choose(identity.player, nickname)
    return Response(on_loop(registry.read_state(playing.next_game(identity, found))))


@api.documented(
    "remove_entrant", "Remove a player, as the organiser", takes=Expulsion, gives=TournamentPage
)
@api_view(["POST"])
def remove(request: Request, tournament_id: str) -> Response:
    player, found = require_identity(request).player, organising.find(tournament_id)
    organising.require_organiser(player, found)
    organising.remove(found, api.body(request, Expulsion).player)
    return Response(read_page(found, 1, player))


@api.documented("cancel_tournament", "Cancel it, as the organiser", gives=TournamentPage)
@api_view(["POST"])
def cancel(request: Request, tournament_id: str) -> Response:
    player, found = require_identity(request).player, organising.find(tournament_id)
    organising.require_organiser(player, found)
    organising.cancel(found)
    return Response(read_page(found, 1, player))
