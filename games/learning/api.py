import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.learning import coach
from games.play import guard, ranked, replays
from games.play.api import owned_game
from games.play.models import Practice
from games.runtime import api
from games.runtime.database.pools import on_loop
from games.runtime.solving import solver


class SolverStatus(msgspec.Struct):
    """While the solver is `loading`, hints and analyses wait for it."""

    loading: bool


@api.documented("outlook", "Whether it can still be won. Makes it practice", gives=coach.Outlook)
@api_view(["POST"])
def outlook(request: Request, game_id: str) -> Response:
    record = owned_game(request, game_id)
    on_loop(coach.require_available(record))
    guard.before_using(record)
    ranked.study(record.player, record.deal_id, Practice.HELPED)
    return Response(on_loop(coach.outlook(record)))


@api.documented("review", "A finished game against par, and where it was lost", gives=coach.Review)
@api_view(["GET"])
def review(request: Request, game_id: str) -> Response:
    record = replays.require_finished(owned_game(request, game_id))
    guard.before_using(record)
    ranked.before_review(record)
    return Response(on_loop(coach.review(record)))


@api.documented("solver", "Whether the solver is still getting ready", gives=SolverStatus)
@api_view(["GET"])
def solver_status(request: Request) -> Response:
    return Response(SolverStatus(solver.is_loading))
