from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.deals import picking
from games.play import ranked
from games.play.offline import receiving
from games.play.offline.reports import Reports
from games.players.authentication import identity_for, viewer
from games.runtime import api, limits

HANDS_A_LEVEL = 75


@api.documented(
    "send_offline_games",
    "Hand over what a device played while it was cut off",
    takes=Reports,
    gives=list[receiving.Receipt],
)
@api_view(["POST"])
def games(request: Request) -> Response:
    reports = api.body(request, Reports)
    return Response(receiving.receive(identity_for(request, reports.account), reports))


@api.documented(
    "offline_hands",
    "Winnable deals of each level, to begin offline. None is ever dealt as ranked",
    gives=dict[str, list[int]],
)
@api_view(["GET"])
def hands(request: Request) -> Response:
    limits.READS.charge(limits.client_address(request))
    player = viewer(request)
    return Response(picking.spares(HANDS_A_LEVEL, ranked.seen_by, [player.pk] if player else []))
