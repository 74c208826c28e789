from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.learning.models import CheckedGame
from games.players.models import Player
from tests.harness.client import Client, Json
from tests.harness.games import game_at
from tests.harness.lines import play

# Three cards to cells for nothing, and then the move that leaves none.
_LOSING_LINE = (Move("2H", "a"), Move("9C", "b"), Move("6C", "c"), Move("6S", "d"))


def lose_deal_one(client: Client, game: Json | None = None) -> Json:
    with client.sit(game or client.new_game(deal=1, autoplay=False)) as socket:
        play(socket, _LOSING_LINE)
        socket.do("resign")
        return socket.state


def make_mistake(client: Client, player: Player) -> int:
    """The ID of a losing move, on a deal of its own. Earlier games are never analysed."""
    CheckedGame.objects.bulk_create(CheckedGame(game=game) for game in player.games.all())
    lose_deal_one(client, game_at(player, deal(1), deal_id=10**12 + 1, autoplay=False))
    return int(client.post("me/mistakes/collect/")["due"][0])
