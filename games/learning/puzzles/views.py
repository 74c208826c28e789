from django.http import HttpRequest, HttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.puzzles import progress, shipped
from games.play.views import table_page
from games.players.authentication import viewer
from games.runtime import api, limits


@api.documented("puzzles", "The next puzzle, and how many are solved", gives=progress.Progress)
@api_view(["GET"])
def puzzles(request: Request) -> Response:
    limits.READS.charge(limits.client_address(request))
    return Response(progress.progress_of(viewer(request)))


@api.documented("puzzle", "A puzzle and its answer", gives=progress.OfferedPuzzle)
@api_view(["GET"])
def puzzle(request: Request, number: int) -> Response:
    limits.READS.charge(limits.client_address(request))
    return Response(progress.describe(number))


def page(request: HttpRequest, number: int | None = None) -> HttpResponse:
    """The script reads the address, as it must when offline."""
    if number is not None:
        shipped.puzzle(number)
    return table_page(request, puzzles=True)
