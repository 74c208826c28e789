import pytest

from games.engine.shared import rules
from games.learning.puzzles import progress, shipped
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_player
from tests.harness.lines import any_move, play, position_of


def solve(client, number, *, after_a_slip=False):
    socket = client.sit(client.new_game(puzzle=number))
    if after_a_slip:
        socket.do("move", **any_move(socket.state))
        socket.do("undo")
    return play(socket, client.get(f"puzzles/{number}/")["answer"])


@pytest.mark.parametrize("share", [0, 0.25, 0.5, 0.75, 1])
def test_a_puzzle_is_read_as_it_was_mined(share):
    opening, position, answer = shipped.puzzle(1 + round(share * (shipped.count() - 1)))
    assert len(answer) == opening.kind.moves
    for move in answer:
        assert rules.is_legal(position, move)
        position, _ = rules.play(position, move, True)
    assert position.is_won


def test_a_puzzle_has_its_own_terms(owner):
    state = owner.new_game(puzzle=12, autoplay=False, time_limit=True)
    length = len(shipped.puzzle(12).answer)
    assert state["puzzle"] == {"number": 12, "moves": length}
    assert position_of(state) == shipped.puzzle(12).position
    assert (state["autoplay"], state["time_limit_ms"], state["ranked"]) == (True, None, False)
    socket = owner.sit(state)
    for kind, fields in (("hint", {}), ("pause", {}), ("autoplay", {"on": False})):
        assert socket.send(kind, **fields)["code"] == "not_allowed"
    for _ in range(length):
        socket.do("move", **(move := any_move(socket.state)))
    assert (socket.state["status"], socket.state["legal"]) == ("playing", {})
    assert socket.send("move", card=move["card"])["code"] == "not_allowed"

    again = owner.new_game(replaces=state["id"])
    assert (again["id"], again["moves"]) == (state["id"], 0)
    socket.wait_for(moves=0)
    assert play(socket, shipped.puzzle(12).answer)["status"] == "won"
    assert owner.new_game(replaces=state["id"])["puzzle"] == state["puzzle"]
    assert owner.get(f"games/{state['id']}/analysis/")["moves"][-1]["to_win"] == 0
    for number in (0, shipped.count() + 1):
        assert owner.request("POST", "games/", {"puzzle": number}).status_code == 404


def test_puzzles_stay_out_of_whole_games(owner):
    whole = owner.new_game(difficulty="easy")
    before = owner.get("me/statistics/")
    solve(owner, 1)
    owner.send(owner.new_game(puzzle=2), "resign")
    begun = owner.new_game(puzzle=3, replaces=whole["id"])
    owner.send(begun, "move", **any_move(begun))
    assert owner.get("games/current/").items() >= {"id": whole["id"], "ranked": True}.items()
    assert [game["id"] for game in owner.get("me/games/")["results"]] == [whole["id"]]
    assert owner.get("me/statistics/") == before


def test_the_next_puzzle_suits_how_the_player_has_done(device, player, owner):
    def next_one():
        return device(player).get("puzzles/")["next"]["number"]

    assert next_one() == 1
    solve(owner, 1)
    number = 1 + progress.AT_FIRST_TRY
    assert next_one() == number
    solve(owner, number, after_a_slip=True)
    number += progress.AFTER_RETRYING
    assert next_one() == number
    begun = owner.new_game(puzzle=number)
    assert (next_one(), owner.get("puzzles/")["game"]) == (number, begun["id"])
    owner.send(begun, "resign")
    assert next_one() == number + progress.GIVEN_UP
    solve(owner, number)
    assert next_one() == number + progress.AFTER_RETRYING
    owner.send(owner.new_game(puzzle=1), "resign")
    assert next_one() == number + progress.AFTER_RETRYING
    told = owner.get("puzzles/")
    assert told["solved"] == 3
    assert number not in [spare["number"] for spare in told["spares"]]
    assert device(make_player()).get("puzzles/")["solved"] == 0


def test_a_guests_puzzle_played_offline_counts_once(device):
    guest = device()
    waiting = [
        {
            "command": {"id": card + to + str(place), "version": 0, "type": "move"}
            | {"card": card, "to": to},
            "elapsed_ms": 0,
            "age_ms": 0,
        }
        for place, (card, to) in enumerate(guest.get("puzzles/5/")["answer"])
    ]
    opening = {"puzzle": 5, "age_ms": 9000, "autoplay": False, "time_limit_ms": 1000}
    game = {"id": random_slug(), "version": 0, "elapsed_ms": 0, "waiting": waiting}
    for _ in range(2):
        (receipt,) = guest.post("offline/games/", games=[game | {"opening": opening}])
        assert receipt["game"]["state"]["status"] == "won"
    assert guest.get("puzzles/")["solved"] == 1
