import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.deals import picking
from games.play.views import DealQuery
from games.players.authentication import require_identity
from games.runtime import api
from games.scores.collection import wins
from games.scores.collection.marks import marks_of


class Collection(msgspec.Struct):
    """Of deals 1 to 32,000: how many are `won`, and the lowest winnable one that is not.

    `perfect` is how many of those have had a Perfect game.
    `won_bits` is a number in hexadecimal, whose bit n is set if deal n is won.
    `last_chosen` is the latest deal that was chosen by number and then won.
    """

    won: int
    next: int | None
    won_bits: str
    last_chosen: int | None
    perfect: int


class BestWin(msgspec.Struct):
    game: str
    elapsed_ms: int
    moves: int


class OwnDeal(msgspec.Struct):
    """The fastest win without help, and whether the player has chosen this deal by number."""

    best: BestWin | None
    chosen: bool


@api.documented("my_deals", "The player's progress through the 32,000", gives=Collection)
@api_view(["GET"])
def my_deals(request: Request) -> Response:
    player = require_identity(request).player
    marks = marks_of(player)
    bits, last_chosen = f"{marks.won_bits:x}", wins.last_chosen(player)
    return Response(Collection(marks.won, marks.next_after(), bits, last_chosen, marks.perfect))


@api.documented("my_deal", "The player's best on a deal", asks=DealQuery, gives=OwnDeal)
@api_view(["GET"])
def my_deal(request: Request, number: int) -> Response:
    player, deal = require_identity(request).player, picking.by_number(number)
    game = wins.best_on(player, deal.number, api.query(request.GET, DealQuery).cells)
    best = BestWin(game.pk, game.elapsed_ms, game.moves) if game else None
    return Response(OwnDeal(best, wins.chosen_games(player).filter(deal_id=deal.number).exists()))
