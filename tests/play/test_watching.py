import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.harness.client import command
from tests.harness.lines import win


def watch(client, key):
    socket = client.socket(f"/ws/watch/{key}/")
    socket.receive()
    return socket


def test_a_link_shows_the_game_live_and_then_its_replay(owner, device):
    playing = owner.sit(owner.new_game())
    key, visitor = owner.share(playing.state["id"]), device()
    watcher = watch(visitor, key)
    playing.do("move", card="6S")
    assert watcher.wait_for(moves=1)["cells"][0] == "6S"
    playing.do("undo")
    won = win(playing)
    assert watcher.wait_for(status="won")["moves"] == won["moves"]
    assert visitor.get(f"games/{won['id']}/replay/?key={key}")["status"] == "won"


def test_a_watcher_cannot_play(owner, device):
    state = owner.new_game()
    watcher = watch(device(), owner.share(state["id"]))
    watcher.write(command(state, "move", card="6S"))
    assert watcher.receive() == {"type": "pong"}
    assert owner.get(f"games/{state['id']}/")["version"] == 0


def test_watchers_do_not_keep_the_clock_running(owner, device):
    playing = owner.sit(owner.new_game())
    watcher = watch(device(), owner.share(playing.state["id"]))
    playing.close()
    assert watcher.wait_for(status="paused")["columns"] == [[]] * 8


def test_revoking_the_link_closes_it(owner, device):
    state, visitor = owner.new_game(), device()
    key = owner.share(state["id"])
    watcher = watch(visitor, key)
    assert owner.request("DELETE", f"games/{state['id']}/share/").json() == {"url": None}
    with pytest.raises(ConnectionClosed):
        watcher.receive()
    for path in (f"/watch/{key}/", f"games/{state['id']}/?key={key}", f"games/{state['id']}/?key="):
        assert visitor.request("GET", path).status_code == 404
    assert owner.share(state["id"]) != key


def test_a_link_reveals_nothing_of_a_daily_deal_in_play(owner, stranger):
    state = owner.post("daily/")
    key = owner.share(state["id"])
    with pytest.raises(InvalidStatus):
        watch(stranger, key)
    owner.send(state, "resign")
    for path in (
        f"/watch/{key}/",
        *(f"games/{state['id']}/{part}?key={key}" for part in ("", "replay/", "export/")),
    ):
        assert stranger.request("GET", path).status_code == 403


def test_a_link_follows_a_restart_and_its_take_back_but_no_other_hand(owner, device):
    first, visitor = owner.new_game(), device()
    key = owner.share(first["id"])
    watcher = watch(visitor, key)
    second = owner.new_game(replaces=first["id"])
    watcher.wait_for(id=second["id"])
    owner.post(f"games/{first['id']}/take-back/")
    watcher.wait_for(id=first["id"])
    third = owner.sit(owner.new_game(replaces=first["id"]))
    third.do("move", card="6S")
    watcher.wait_for(id=third.state["id"], moves=1)
    other = owner.new_game(deal=2, replaces=third.state["id"])
    assert owner.get(f"games/{other['id']}/share/")["url"] is None
    assert watch(visitor, key).state.items() >= {"id": third.state["id"], "moves": 1}.items()
    owner.request("DELETE", f"games/{third.state['id']}/share/")
    assert visitor.request("GET", f"games/{first['id']}/?key={key}").status_code == 404


def test_a_link_to_a_win_stays_with_it(owner, device):
    won = win(owner.sit(owner.new_game()))
    key = owner.share(won["id"])
    owner.new_game(replaces=won["id"])
    assert watch(device(), key).state["id"] == won["id"]
