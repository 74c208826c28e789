"""Boards, history and statistics with a million finished games and 100,000 players."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Row, seconds_of, spread, timed
from benchmarks.population import BUSIEST_PLAYER, populate
from benchmarks.requests import fetch
from games.players.models import Player
from games.scores.boards import definitions, ranking
from games.scores.models import Best
from tests.harness.accounts import session_for
from tests.harness.client import Client
from tests.harness.games import age
from tests.harness.lines import play, winning_line
from tests.harness.server import Server

TARGET = "p95 30 ms"


def measure(quick: bool) -> Iterator[Row]:
    populate()
    with Server() as server:
        server.wait_for_solver()
        # The worst case for counting a rank.
        last = Best.objects.filter(board=definitions.level_board("easy").key).latest("score").player
        usual, busiest = (
            Client(server.url, session_for(p))
            for p in (last, Player.objects.get(pk=BUSIEST_PLAYER))
        )
        anonymous = Client(server.url)
        for name, client, path in (
            ("REST board", anonymous, "leaderboards/easy/"),
            ("REST board with my rank, last of 100,000", usual, "leaderboards/easy/"),
            ("REST board, page 2,000", anonymous, "leaderboards/easy/?page=2000"),
            ("Board page with my rank", usual, "/leaderboards/easy/?by=moves&period=week"),
            ("Streak board page with my rank", usual, "/leaderboards/easy/?by=streak"),
            ("REST history, 10 games", usual, "me/games/"),
            (
                "REST history, 10,000 games, filtered",
                busiest,
                "me/games/?difficulty=hard&status=lost&page=20",
            ),
            ("History page, 10,000 games", busiest, "/games/"),
            ("REST statistics, 10 games", usual, "me/statistics/"),
            ("Statistics page, 10,000 games", busiest, "/statistics/"),
            ("REST statistics, 10,000 games", busiest, "me/statistics/"),
            ("REST mistakes, 10,000 games", busiest, "me/mistakes/"),
            ("Daily page, 10,000 games", busiest, "/daily/"),
            ("Player page, 10,000 games", anonymous, f"/players/{busiest.get('me/')['name']}/"),
            ("Home page, 10,000 games", busiest, "/home/"),
        ):
            yield name, timed(partial(fetch, client, path)), TARGET
        yield "New game, 10,000 games", timed(partial(busiest.new_game, difficulty="easy")), TARGET
        yield _bands_and_count(last)
        wins = [_winning_move(server, number) for number in range(2, 42)]
        yield "A winning move that improves a player's rows", spread(wins, 95), ""


def _winning_move(server: Server, player_id: int) -> float:
    client = Client(server.url, session_for(Player.objects.get(pk=player_id)))
    with client.sit(age(client.new_game(difficulty="easy"), 15)) as socket:
        *line, (card, to) = winning_line(socket.state)
        play(socket, tuple(line))
        return seconds_of(partial(socket.do, "move", card=card, to=to))


def _bands_and_count(last: Player) -> Row:
    board = definitions.level_board("easy")
    rows = Best.objects.filter(board=board.key)
    ahead = rows.filter(score__lt=rows.get(player=last).score)
    figures = timed(partial(ranking.rank_of, board, last)), timed(ahead.count)
    return "The last of 100,000 ranks, by bands and by a plain count", "; ".join(figures), ""
