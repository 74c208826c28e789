"""Sockets that open together share their queries, and must not share anything else."""

from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import InvalidStatus

from games.play.live import log
from tests.harness.accounts import make_player
from tests.harness.games import write_long_game


def test_each_socket_in_a_rush_gets_its_own_game_or_none(device):
    players = [make_player() for _ in range(10)]
    games = [write_long_game(player, length) for length, player in enumerate(players)]
    visits = [(device(player), game) for player, game in zip(players, games, strict=True)]
    guests = [device() for _ in range(5)]
    visits += [(guest, guest.new_game()) for guest in guests]
    expected = [(game["id"], game["version"]) for _, game in visits]
    visits += [(client, games[0]) for client in (device(), guests[0], device(players[1]))]

    def sit(client, game):
        try:
            state = client.sit(game).state
        except InvalidStatus:
            return None
        return state["id"], state["moves"]

    with ThreadPoolExecutor(len(visits)) as threads:
        assert list(threads.map(sit, *zip(*visits, strict=True))) == [*expected, None, None, None]


def test_one_read_of_the_log_serves_each_version(player):
    short, long = (write_long_game(player, length)["id"] for length in (2, 5))
    found = log.read_events_after([(long, 3), (short, 0), (long, 1), (short, 2)])
    ids = [[event.command_id for event in events] for events in found]
    assert ids == [["4", "5"], ["1", "2"], ["2", "3", "4", "5"], []]
