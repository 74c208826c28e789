import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from games.play.models import EventRecord
from tests.harness.client import command


@pytest.fixture
def socket(owner):
    return owner.sit(owner.new_game())


def without_clock(state):
    return state | {"elapsed_ms": None}


def test_a_new_game_has_the_public_shape(owner):
    state = owner.new_game(deal=1)
    assert " ".join(state["columns"][0]) == "JD KD 2S 4C 3S 6D 6S"
    assert state["legal"]["8C"] == ["a", "b", "c", "d"]
    expected = {
        "version": 0, "deal": 1, "status": "playing", "cells": [None] * 4, "hint": None, "moves": 0,
        "foundations": {"C": 0, "D": 0, "H": 0, "S": 0}, "time_limit_ms": None, "ranked": False,
    }  # fmt: skip
    assert expected.items() <= state.items()


def test_a_move_is_in_the_log_by_the_time_it_is_answered(socket):
    state = socket.do("move", card="6S", to="c")
    assert (state["cells"][2], state["version"], state["moves"]) == ("6S", 1, 1)
    assert EventRecord.objects.filter(game=state["id"]).count() == 1


def test_rest_and_the_socket_give_the_same_reply(owner, socket):
    message = command(socket.state, "move", card="6S")
    by_rest = owner.post(f"games/{socket.state['id']}/commands/", **message)
    by_socket = socket.ask(message)
    assert (by_rest["type"], by_rest["reply_to"]) == (by_socket["type"], by_socket["reply_to"])
    assert without_clock(by_rest["game"]) == without_clock(by_socket["game"])
    assert by_socket["game"]["version"] == 1


def test_every_device_is_told(device, player, socket):
    other = device(player).sit(socket.state)
    socket.do("move", card="6S")
    assert other.receive()["game"]["cells"][0] == "6S"
    other.do("undo")
    assert socket.wait_for(version=2)["moves"] == 0


def test_another_device_resumes_with_undo_and_redo(device, player, socket):
    for card in ("6S", "9C"):
        socket.do("move", card=card)
    before = socket.do("undo")
    socket.close()
    elsewhere = device(player)
    other = elsewhere.sit(elsewhere.get("games/current/"))
    assert other.state["columns"] == before["columns"]
    assert other.do("redo")["cells"][:2] == ["6S", "9C"]


def test_two_devices_moving_at_once_end_on_one_position(device, player, owner):
    for _ in range(5):
        state = owner.new_game()
        sockets = [device(player).sit(state) for _ in range(2)]
        moves = [command(state, "move", card=card) for card in ("6S", "9C")]
        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(lambda socket, move: socket.ask(move), sockets, moves))
        assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale"]
        assert replies[0]["game"]["columns"] == replies[1]["game"]["columns"]


def test_commands_that_name_those_before_them_need_not_wait(socket):
    sent = []
    for card in ("6S", "JD", "9C", "2H"):
        sent.append(command(socket.state, "move", card=card, after=[each["id"] for each in sent]))
        socket.write(sent[-1])
    codes = [socket.receive().get("code") for _ in sent]
    assert codes == [None, "illegal_move", None, None]
    assert socket.state["cells"] == ["6S", "9C", "2H", None]


def test_naming_ones_own_commands_does_not_excuse_missing_anothers(owner, socket):
    start = socket.state
    first = command(start, "move", card="6S")
    owner.send(socket.ask(first)["game"], "move", card="9C")
    assert socket.ask(command(start, "undo", after=[first["id"]]))["code"] == "stale"


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"card": "6S", "to": "2"}, "illegal_move", "does not go on the 9 of clubs"),
        ({"card": "JD"}, "illegal_move", "covered"),
        ({"card": "6S", "version": 5}, "stale", "moved on"),
        ({"card": "6S", "version": -1}, "stale", "moved on"),
        ({"card": "1X"}, "malformed", "$.card"),
        ({"card": "6S\n"}, "malformed", "$.card"),
        ({"card": "6S", "to": 3}, "malformed", "$.to"),
        ({}, "malformed", "`card`"),
        ({"type": "shuffle"}, "malformed", "shuffle"),
        ({"card": "6S", "padding": "x" * 5000}, "too_large", "4,096"),
        ({"type": "undo"}, "nothing_to_undo", "nothing"),
        ({"type": "resume"}, "not_paused", "not paused"),
    ],
    ids=range(12),
)
def test_a_refusal_says_why_and_changes_nothing(owner, socket, fields, code, words):
    before = socket.state
    message = command(before, "move") | fields
    by_rest = owner.request("POST", f"games/{before['id']}/commands/", message)
    assert by_rest.is_client_error
    for reply in (socket.ask(message), by_rest.json()):
        assert (reply["type"], reply["code"], reply["reply_to"]) == ("error", code, message["id"])
        assert words in reply["message"]
        assert without_clock(reply["game"]) == without_clock(before)


@pytest.mark.parametrize(
    "frame",
    ["", "{", "[]", "null", b"\xff\x00", "[" * 4000,
     json.dumps({"id": "x" * 65, "version": 0, "type": "undo"}),
     json.dumps({"id": "a\0", "version": 0, "type": "pause"})],
    ids=range(8),
)  # fmt: skip
def test_the_socket_outlives_noise(socket, frame):
    socket.connection.send(frame)
    assert socket.receive()["code"] == "malformed"
    assert socket.do("move", card="6S")["version"] == 1


def test_a_huge_frame_closes_the_socket_and_says_so(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.connection.send("x" * 200_000)
        socket.receive()
    assert closed.value.rcvd.code == 1009


def test_a_huge_request_is_refused(owner):
    response = owner.request("POST", "games/", {"padding": "x" * 300_000})
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_a_flood_is_answered_in_order(socket):
    for index in range(500):
        socket.write({"id": str(index), "version": 0, "type": "undo"})
    assert [socket.receive()["reply_to"] for _ in range(500)] == [
        str(index) for index in range(500)
    ]
