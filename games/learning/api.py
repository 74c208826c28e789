from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.refusal import Refusal
from games.learning import coach
from games.play import ranked, replays
from games.play.api import owned_game
from games.play.models import Practice
from games.players.authentication import require_identity
from games.runtime import api
from games.runtime.lanes import on_loop


@api.documented("outlook", "Whether it can still be won. Makes it practice", gives=coach.Outlook)
@api_view(["POST"])
def outlook(request: Request, game_id: str) -> Response:
    record = owned_game(request, game_id)
    on_loop(coach.require_available(record))
    ranked.study(require_identity(request).player, record.deal_id, Practice.HELPED)
    return Response(on_loop(coach.outlook(record)))


@api.documented("review", "A finished game against par, and where it was lost", gives=coach.Review)
@api_view(["GET"])
def review(request: Request, game_id: str) -> Response:
    record = replays.require_finished(owned_game(request, game_id))
    if record.status == "abandoned":
        # It could still be taken back, or be the discarded restart of a ranked game.
        if ranked.is_playing_for_rank(record.player, record.deal_id):
            raise Refusal("not_allowed", "Finish your ranked game on this deal first.")
        ranked.study(record.player, record.deal_id)
    return Response(on_loop(coach.review(record)))
