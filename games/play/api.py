import msgspec
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.messages import Unreadable, read_message
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.commands import Command, Ping
from games.play import access, guard, hooks, replacing, replays, sharing, starting, states
from games.play.live import commands, registry
from games.play.models import GameRecord
from games.players.authentication import identity_for, require_identity, viewer
from games.players.identity import Identity
from games.runtime import api, limits
from games.runtime.database.pools import on_loop


class ShareKey(msgspec.Struct):
    key: str = ""


class ReplayQuery(replays.WantedFrames):
    key: str = ""


class PastedQuery(replays.WantedFrames):
    spare: guard.Spare | None = None


class ShareLink(msgspec.Struct):
    url: str | None


def owned_game(request: Request, game_id: str) -> GameRecord:
    return access.owned(require_identity(request).player, game_id)


def _viewable(request: Request, game_id: str) -> GameRecord:
    """Another's game shows its deal, which the viewer has then seen."""
    player = viewer(request)
    record = access.viewable(player, game_id, api.query(request.GET, ShareKey).key)
    if not access.is_owner(player, record):
        guard.before_showing(player, record)
    return record


@api.documented("new_game", "Start a game", takes=starting.NewGame, gives=states.Dealt, status=201)
@api_view(["POST"])
def games(request: Request) -> Response:
    wish = api.body(request, starting.NewGame)
    identity = identity_for(request, wish.account)
    state = starting.start(identity, wish)
    # A player can move before the answer to a second request arrives.
    if wish.level and (stake := hooks.stake_if_overtaking(identity.player, wish.level, state.id)):
        state = states.Dealt(*msgspec.structs.astuple(state), stake=stake)  # type: ignore[misc]
    return Response(state, 201)


@api.documented("current_game", "The unfinished game played most recently", gives=states.State)
@api_view(["GET"])
def current(request: Request) -> Response:
    record = access.current(require_identity(request).player)
    if not record:
        raise Refusal("not_found", phrase("You have no game in progress."))
    return Response(on_loop(registry.read_state(record)))


@api.documented("game", "A game's state", asks=ShareKey, gives=states.State)
@api_view(["GET"])
def game(request: Request, game_id: str) -> Response:
    return Response(on_loop(registry.read_state(_viewable(request, game_id))))


@api.documented(
    "command",
    "One command and its reply, as on the socket",
    takes=Command,
    gives=states.StateMessage,
    refuses=[states.ErrorMessage],
)
@api_view(["POST"])
def command(request: Request, game_id: str) -> Response:
    identity = require_identity(request)
    record = access.owned(identity.player, game_id)
    limited = None
    try:
        limits.COMMANDS.charge(identity.player.pk)
    except limits.RateLimited as refusal:
        limited = refusal
    reply = on_loop(_reply(record, identity, api.raw_body(request), limited))
    return Response(
        reply, api.status_for(reply.code) if isinstance(reply, states.ErrorMessage) else 200
    )


async def _reply(
    record: GameRecord, identity: Identity, raw: bytes, limited: Refusal | None
) -> states.StateMessage | states.ErrorMessage:
    live = await registry.settled(record)
    try:
        message = read_message(raw)
    except Unreadable as unreadable:
        return commands.refuse(live, unreadable.command_id, unreadable)
    if isinstance(message, Ping):
        return commands.refuse(
            live, None, Refusal("malformed", phrase("Only a socket takes a ping."))
        )
    if limited:
        return commands.refuse(live, message.id, limited)
    return await commands.run(live, message, by_token=bool(identity.token))


@api.documented("take_back", "Reopen a game replaced by a slip", gives=states.State)
@api_view(["POST"])
def take_back(request: Request, game_id: str) -> Response:
    return Response(replacing.take_back(owned_game(request, game_id)))


@api.documented("replay", "A finished game, frame by frame", asks=ReplayQuery, gives=replays.Replay)
@api_view(["GET"])
def replay(request: Request, game_id: str) -> Response:
    limits.READS.charge(limits.client_address(request))
    record = replays.require_finished(_viewable(request, game_id))
    return Response(replays.replay_of_game(record, api.query(request.GET, ReplayQuery)))


@extend_schema(
    operation_id="export",
    summary="A game's line in standard notation",
    responses={(200, "text/plain"): OpenApiTypes.STR, "default": api.problem_response()},
)
@api_view(["GET"])
def export(request: Request, game_id: str) -> HttpResponse:
    limits.READS.charge(limits.client_address(request))
    record = _viewable(request, game_id)
    if record.number_is_hidden:
        raise Refusal("forbidden", phrase("This deal's number is hidden until you finish."))
    return HttpResponse(
        replays.export(record),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="freecell-{record.deal_id}.txt"'},
    )


@api.documented(
    "read_line",
    "A pasted line, frame by frame",
    takes=replays.PastedLine,
    asks=PastedQuery,
    gives=replays.Replay,
)
@api_view(["POST"])
def pasted(request: Request) -> Response:
    limits.READS.charge(limits.client_address(request))
    record, history, fault = replays.read_pasted(api.body(request, replays.PastedLine))
    wanted = api.query(request.GET, PastedQuery)
    guard.before_showing(viewer(request), record, wanted.spare)
    replay = replays.replay_of(record, history, None, wanted)
    return Response(msgspec.structs.replace(replay, fault=fault))


@api.documented(
    "share_link", "The link that shows a game to others", gives=ShareLink, methods=["GET"]
)
@api.documented(
    "share", "Make a link that shows a game to others", gives=ShareLink, methods=["POST"]
)
@api.documented("unshare", "Revoke the link", gives=ShareLink, methods=["DELETE"])
@api_view(["GET", "POST", "DELETE"])
def share(request: Request, game_id: str) -> Response:
    record = owned_game(request, game_id)
    if request.method == "DELETE":
        sharing.revoke(record.share_key)
        return Response(ShareLink(None))
    key = sharing.share(record) if request.method == "POST" else record.share_key
    return Response(ShareLink(request.build_absolute_uri(f"/watch/{key}/") if key else None))
