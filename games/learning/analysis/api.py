from collections.abc import Hashable

import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.commands import CardName, PileName
from games.engine.shared.move import Move
from games.learning import coach
from games.learning.analysis import retrying, survey
from games.learning.analysis.findings import Line, Played
from games.learning.analysis.report import Analysis, report
from games.learning.stored_par import stored_par
from games.play import replays
from games.play.api import ShareKey
from games.play.models import GameRecord
from games.players.authentication import viewer
from games.runtime import api, limits
from games.runtime.database.pools import on_loop


class Retry(replays.Source, kw_only=True):
    """A move to play in place of move `number`."""

    number: int
    card: CardName
    to: PileName


class ParLine(msgspec.Struct):
    """A short win from where the game began, with autoplay on."""

    line: Line
    # Whether the deal's par is proved: no win takes fewer moves.
    proved: bool


@api.documented("analysis", "A finished game, move by move", asks=ShareKey, gives=Analysis)
@api_view(["GET"])
def of_game(request: Request, game_id: str) -> Response:
    key = api.query(request.GET, ShareKey).key
    return Response(_analyse(request, replays.Source(game_id, key)))


@api.documented(
    "analyse_line", "A pasted line, move by move", takes=replays.PastedLine, gives=Analysis
)
@api_view(["POST"])
def of_line(request: Request) -> Response:
    return Response(_analyse(request, replays.Source(line=api.body(request, replays.PastedLine))))


@api.documented(
    "retry_move", "Whether another move is as good", takes=Retry, gives=retrying.Judgement
)
@api_view(["POST"])
def retry(request: Request) -> Response:
    asked, asker = api.body(request, Retry), _asker(request)
    surveyed = survey.of(*_open(request, asked), asker)
    limits.SOLVER.charge(asker)
    move = Move(asked.card, asked.to)
    return Response(on_loop(retrying.judge(surveyed, asked.number, move, asker)))


@api.documented("par_line", "The line that sets par", takes=replays.Source, gives=ParLine)
@api_view(["POST"])
def par(request: Request) -> Response:
    record, _ = _open(request, api.body(request, replays.Source))
    if stored := stored_par(record):
        return Response(ParLine(stored.moves, stored.proved))
    limits.SOLVER.charge(asker := _asker(request))
    appraisal = on_loop(coach.appraise(asker, record))
    if appraisal.verdict != "winnable":
        raise Refusal("not_found", phrase("The solver knows no way to win this deal."))
    return Response(ParLine(appraisal.moves, proved=False))


def _analyse(request: Request, source: replays.Source) -> Analysis:
    return report(survey.of(*_open(request, source), _asker(request)))


def _open(request: Request, source: replays.Source) -> tuple[GameRecord, list[Played]]:
    limits.READS.charge(limits.client_address(request))
    return survey.open_line(viewer(request), source)


def _asker(request: Request) -> Hashable:
    player = viewer(request)
    return player.pk if player else limits.client_address(request)
