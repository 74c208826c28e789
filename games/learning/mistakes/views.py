import msgspec
from django.http import HttpRequest, HttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.shared.commands import CardName, PileName
from games.engine.shared.move import Move
from games.learning.analysis.retrying import Judgement
from games.learning.mistakes import collection, dealing
from games.learning.mistakes.collection import Mistakes
from games.play.views import table_page
from games.players.authentication import require_identity
from games.players.models import Player
from games.runtime import api, limits


class Try(msgspec.Struct, forbid_unknown_fields=True):
    card: CardName
    to: PileName


def page(request: HttpRequest) -> HttpResponse:
    return table_page(request, "learning/mistakes.html")


@api.documented("my_mistakes", "The mistakes to try again", gives=Mistakes)
@api_view(["GET"])
def summary(request: Request) -> Response:
    return Response(collection.summary_of(_player(request)))


@api.documented("collect_mistakes", "Search one more recent game for mistakes", gives=Mistakes)
@api_view(["POST"])
def collect(request: Request) -> Response:
    collection.collect_next(player := _player(request))
    return Response(collection.summary_of(player))


@api.documented("mistake", "A mistake's position, and its answer", gives=dealing.DealtMistake)
@api_view(["GET"])
def deal(request: Request, mistake_id: int) -> Response:
    return Response(dealing.deal(_player(request), mistake_id))


@api.documented("retry_mistake", "Try another move. A good one is kept", takes=Try, gives=Judgement)
@api_view(["POST"])
def retry(request: Request, mistake_id: int) -> Response:
    player, tried = _player(request), api.body(request, Try)
    return Response(dealing.judge(player, mistake_id, Move(tried.card, tried.to)))


@api.documented("skip_mistake", "Send a mistake to the back", gives=Mistakes)
@api_view(["POST"])
def skip(request: Request, mistake_id: int) -> Response:
    dealing.put_off(player := _player(request), mistake_id)
    return Response(collection.summary_of(player))


def _player(request: Request) -> Player:
    limits.READS.charge(limits.client_address(request))
    return require_identity(request).player
