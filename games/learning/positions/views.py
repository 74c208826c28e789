from collections.abc import Hashable

import msgspec
from django.http import HttpRequest, HttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.deals import picking
from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import write_line
from games.engine.formats.numbers import looks_like_number
from games.engine.phrases import counted, phrase
from games.engine.shared.rules.position import STANDARD_CELLS, Position
from games.engine.shared.views import Cards, cards_of
from games.learning import coach
from games.learning.stored_par import stored_par
from games.play import guard, pasting, replays, states
from games.play.models import GameRecord, Practice
from games.play.starting import Cells
from games.play.views import table_page
from games.players.authentication import viewer
from games.runtime import api, limits
from games.runtime.database.pools import on_loop
from games.runtime.solving import solver
from games.solver.results import Shortest, Verdict


class Question(msgspec.Struct, forbid_unknown_fields=True):
    """`layout` may be a deal's number. A game that `spare` covers is refused as `at_stake`."""

    layout: replays.DealNumber
    cells: Cells | None = None
    spare: guard.Spare | None = None


class Answer(msgspec.Struct):
    """`moves` wins with autoplay on. `deal` is null unless it was asked for by number."""

    verdict: Verdict
    text: str
    moves: str
    # Whether no win takes fewer moves.
    proved: bool
    deal: int | None
    layout: str
    position: Cards
    # Whether asking made one of the asker's ranked games practice.
    unranked: bool


def page(request: HttpRequest) -> HttpResponse:
    return table_page(request, "learning/solve.html")


@api.documented("position", "Whether any position can be won", takes=Question, gives=Answer)
@api_view(["POST"])
def positions(request: Request) -> Response:
    limits.READS.charge(address := limits.client_address(request))
    asked, player = api.body(request, Question), viewer(request)
    record = _read(asked)
    position = record.dealt
    limits.SOLVER.charge(asker := player.pk if player else address)
    unranked = guard.before_help(player, position, asked.spare, Practice.HELPED)
    solution = stored_par(record) or on_loop(_solve(asker, position))
    answer = Answer(
        solution.verdict,
        _describe(position, solution),
        write_line(position, solution.moves),
        solution.proved,
        None if record.is_pasted else record.deal_id,
        write_layout(position),
        cards_of(position),
        unranked,
    )
    return Response(answer)


def _read(asked: Question) -> GameRecord:
    if isinstance(asked.layout, str) and not looks_like_number(asked.layout):
        return pasting.record_of(asked.layout, asked.cells)
    deal = picking.by_number(replays.number_of(asked.layout))
    return GameRecord.on_deal(deal, asked.cells or STANDARD_CELLS)


async def _solve(asker: Hashable, position: Position) -> Shortest:
    if position.is_won:
        return Shortest("winnable", (), proved=True)
    return await coach.answer_or(solver.shortest_line(asker, position), Shortest("unknown", ()))


def _describe(position: Position, solution: Shortest) -> str:
    if position.is_won:
        return phrase("That position is already won.")
    if solution.verdict == "winnable" and solution.proved:
        return counted(
            "Yes. It can be won in %(count)s move, and it is proved that no win is shorter.",
            "Yes. It can be won in %(count)s moves, and it is proved that no win is shorter.",
            len(solution.moves),
        )
    if solution.verdict == "winnable":
        return counted(
            "Yes. It can be won in %(count)s move. A shorter win may exist.",
            "Yes. It can be won in %(count)s moves. A shorter win may exist.",
            len(solution.moves),
        )
    if solution.verdict == "unwinnable":
        return phrase("No. No line wins from here.")
    return states.advise(solution.verdict, None).text
