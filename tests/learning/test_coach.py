import os
import signal
import time
from contextlib import suppress
from functools import partial

import pytest

from tests.harness.client import command
from tests.harness.games import game_at
from tests.harness.lines import any_move, win
from tests.harness.positions import ONE_MOVE_FROM_STUCK, THE_LOSING_MOVE
from tests.harness.processes import descendants


@pytest.mark.parametrize(("deal", "autoplay"), [(1, True), (617, False), (1941, True)])
def test_following_hints_wins(owner, deal, autoplay):
    socket = owner.sit(owner.new_game(deal=deal, autoplay=autoplay))
    for _ in range(150):
        state = socket.do("hint")
        assert state["hint"]["to"] in state["legal"][state["hint"]["card"]]
        assert state["advice"]["text"].endswith(".")
        if socket.do("move", **state["hint"])["status"] == "won":
            break
    assert socket.state["status"] == "won"


def test_a_lost_deal_says_so_and_still_tints_a_playable_card(owner):
    state = owner.sit(owner.new_game(deal=11982)).do("hint")
    assert state["advice"] == {
        "verdict": "unwinnable",
        "text": "This game cannot be won.",
        "back_to": None,
    }
    assert state["hint"]["card"] in state["legal"]


@pytest.fixture
def lost(owner, player):
    socket = owner.sit(game_at(player, ONE_MOVE_FROM_STUCK))
    socket.do("move", **THE_LOSING_MOVE)
    return socket


def test_a_hint_offers_the_way_back(lost):
    state = lost.do("hint")
    assert (state["hint"], state["advice"]["back_to"]) == (None, 0)
    lost.do("rewind", moves=0)
    assert win(lost)["status"] == "won"


def test_the_outlook_follows_the_position(owner, lost):
    path = f"games/{lost.state['id']}/outlook/"
    assert owner.post(path).items() >= {"verdict": "unwinnable", "back_to": 0, "version": 1}.items()
    lost.do("undo")
    assert owner.post(path)["verdict"] == "winnable"


def test_the_review_names_the_move_that_lost(owner, lost):
    path = f"games/{lost.state['id']}/review/"
    assert owner.request("GET", path).json()["code"] == "not_finished"
    lost.do("resign")
    review = owner.get(path)
    assert review["mistake"].items() >= {"number": 1, **THE_LOSING_MOVE}.items()
    assert review["par"] > 0


def test_the_review_of_a_win_gives_par(owner):
    won = win(owner.sit(owner.new_game(deal=617)))
    review = owner.get(f"games/{won['id']}/review/")
    assert (review["moves"], review["mistake"]) == (won["moves"], None)
    assert 20 < review["par"] < 70


def test_no_help_is_given_while_paused(owner):
    state = owner.send(owner.new_game(difficulty="easy"), "pause")["game"]
    assert owner.request("POST", f"games/{state['id']}/outlook/").json()["code"] == "paused"
    assert owner.send(state, "hint")["game"]["ranked"]


@pytest.fixture
def stalled_solver(server, stranger):
    """The server's child, frozen until the test calls what this yields."""
    stranger.post("analyses/", deal=4, moves="")
    stranger.send(stranger.new_game(deal=4), "hint")
    (child,) = descendants(server.process.pid)
    os.kill(child, signal.SIGSTOP)
    yield partial(os.kill, child)
    with suppress(ProcessLookupError):
        os.kill(child, signal.SIGCONT)


def test_a_move_does_not_wait_for_the_hint_before_it(owner, stalled_solver):
    socket = owner.sit(owner.new_game(difficulty="hard"))
    socket.write(hint := command(socket.state, "hint"))
    assert socket.do("move", **any_move(socket.state), after=[hint["id"]])["moves"] == 1
    stalled_solver(signal.SIGCONT)
    reply = socket.receive()
    assert (reply["reply_to"], reply["code"], reply["game"]["ranked"]) == (
        hint["id"],
        "stale",
        True,
    )


def test_a_solver_that_dies_gives_unknown_and_the_next_one_answers(owner, stalled_solver):
    socket = owner.sit(owner.new_game(difficulty="hard"))
    socket.write(command(socket.state, "hint"))
    time.sleep(0.5)
    stalled_solver(signal.SIGKILL)
    assert socket.receive()["game"]["advice"]["verdict"] == "unknown"
    assert socket.do("hint")["advice"]["verdict"] == "winnable"
