import pytest

from games.play.replays import MOST_FRAMES
from tests.harness.games import ranked_win, write_long_game
from tests.harness.lines import any_move, win


def layout(frame):
    return frame["columns"], frame["cells"], frame["foundations"]


def exported(client, state):
    return client.request("GET", f"games/{state['id']}/export/").text


def test_a_replay_holds_every_change_of_position(owner):
    socket = owner.sit(owner.new_game(deal=1))
    seen = [socket.state, socket.do("move", card="6S"), socket.do("undo"), socket.do("redo")]
    socket.do("pause")
    assert (
        owner.request("GET", f"games/{socket.state['id']}/replay/").json()["code"] == "not_finished"
    )
    socket.do("resign")
    frames = owner.get(f"games/{socket.state['id']}/replay/")["frames"]
    assert [frame["label"] for frame in frames] == ["", "1a", "undo", "redo"]
    assert [layout(frame) for frame in frames] == [layout(state) for state in seen]


@pytest.mark.parametrize("autoplay", [True, False])
def test_an_export_pastes_back_as_the_same_game(owner, stranger, autoplay):
    won = win(owner.sit(owner.new_game(deal=617, autoplay=autoplay)))
    pasted = stranger.post("replays/", moves=exported(owner, won))
    played = owner.get(f"games/{won['id']}/replay/")
    assert (pasted["deal"], pasted["status"]) == (617, "won")
    assert [layout(frame) for frame in pasted["frames"]] == [
        layout(frame) for frame in played["frames"]
    ]


def test_a_game_that_switched_autoplay_exports_its_true_ending(owner):
    socket = owner.sit(owner.new_game(deal=2, autoplay=False))
    for _ in range(3):
        socket.do("move", **any_move(socket.state))
    socket.do("autoplay", on=True)
    state = socket.do("move", **any_move(socket.state))
    assert layout(owner.post("replays/", moves=exported(owner, state))["frames"][-1]) == layout(
        state
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"deal": 1, "moves": "3a 32 1a"}, "Move 3, “1a”, is illegal"),
        ({"moves": "3a 32"}, "Give the deal's number"),
        ({"deal": 1, "moves": "#2\n3a"}, "headed deal 2"),
        ({"deal": 1, "moves": "3a" * 20_000}, "at most 20,000 characters"),
        ({"deal": 10**16 - 1, "moves": "3a"}, "There is no deal 9999999999999999: they run"),
        ({"deal": "617, 1941", "moves": "3a"}, "“617, 1941” is not a deal number"),
    ],
    ids=range(6),
)
def test_a_bad_paste_says_why(device, line, words):
    response = device().request("POST", "replays/", line)
    assert response.status_code == 400
    assert words in response.json()["message"]


def test_a_partial_line_is_shown_up_to_its_illegal_move(device):
    replay = device().post("replays/", deal="Game #1", moves="3a 32 1a 7b", partial=True)
    assert [frame["label"] for frame in replay["frames"]] == ["", "3a", "32"]
    assert replay["fault"] == "Move 3, “1a”, is illegal. That free cell is taken."


def test_a_title_gives_the_number_of_cells(owner):
    line = {"moves": "Deal 1, 2 cells\n3a 32"}
    state = owner.new_game(midway={"line": line, "frame": 1})
    assert state["cells"] == ["2H", None]
    assert exported(owner, state) == "Deal 1, 2 cells\n3a\n"


def test_anyone_can_practise_on_from_a_ranked_win(owner, stranger):
    won = ranked_win(owner)
    frame = stranger.get(f"games/{won['id']}/replay/")["frames"][20]
    state = stranger.new_game(midway={"game": won["id"], "frame": 20})
    assert (layout(state), state["moves"], state["ranked"]) == (layout(frame), 0, False)
    again = stranger.new_game(replaces=state["id"])
    assert layout(again) == layout(frame)
    finished = win(stranger.sit(again))
    text = exported(stranger, finished)
    pasted = stranger.post("replays/", moves=text)
    assert "autoplay" not in text
    assert (pasted["status"], pasted["frames"][-1]["moves"]) == ("won", 20 + finished["moves"])
    assert layout(pasted["frames"][20]) == layout(frame)


def test_practice_from_a_line_without_autoplay_exports_every_move(owner):
    text = "Deal 1, autoplay off\n7a 6b 6c 6h\n"
    assert exported(owner, owner.new_game(midway={"line": {"moves": text}, "frame": 4})) == text


def test_practice_from_a_pasted_line_is_never_ranked(owner):
    state = owner.new_game(midway={"line": {"deal": 1, "moves": "3a 32"}, "frame": 1})
    assert (state["cells"][0], state["ranked"]) == ("2H", False)


def test_a_long_replay_is_its_moves_and_a_stretch_of_its_frames(owner, player):
    game = write_long_game(player, MOST_FRAMES + 100)
    owner.send(game, "resign")
    path = f"games/{game['id']}/replay/"
    moves = owner.request("GET", f"{path}?frames=false")
    assert len(moves.content) < 30 * game["version"]
    assert [change[1:] for change in moves.json()["changes"][:2]] == [
        [1, "1a", "6Sa"],
        [2, "ab", "6Sb"],
    ]
    frames = owner.get(path)["frames"] + owner.get(f"{path}?first_frame={MOST_FRAMES}")["frames"]
    assert [frame["moves"] for frame in frames] == list(range(game["version"] + 1))
