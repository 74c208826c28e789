from django.http import HttpRequest, HttpResponse
from msgspec import to_builtins
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.lessons import first_deal
from games.learning.lessons.course import LESSONS
from games.play import states
from games.play.live import registry
from games.play.views import table_page
from games.players.authentication import identity_or_guest
from games.players.identity import session_player
from games.runtime import api
from games.runtime.database.pools import on_loop
from games.runtime.languages import translate


def page(request: HttpRequest) -> HttpResponse:
    return table_page(
        request,
        "learning/learn.html",
        lessons=to_builtins(LESSONS, enc_hook=translate),
        has_begun_deal=bool(first_deal.unfinished(session_player(request))),
    )


@api.documented("first_deal", "Start or resume the deal that ends Learn", gives=states.State)
@api_view(["POST"])
def deal(request: Request) -> Response:
    record = first_deal.play(identity_or_guest(request).player)
    return Response(on_loop(registry.read_state(record)))
