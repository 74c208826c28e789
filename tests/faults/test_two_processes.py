"""What must cross from one process to another, with Redis and without it."""

import re
import signal
from contextlib import contextmanager

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from games.runtime.slugs import random_slug
from tests.harness.client import Client
from tests.harness.lines import any_move, win
from tests.harness.waiting import eventually

PASSWORD = "eight of spades"


def two_devices(cluster, *, account=False):
    here = Client(cluster.servers[0].url)
    if account:
        here.submit(
            "/accounts/signup/", username=random_slug(), password1=PASSWORD, password2=PASSWORD
        )
    state = here.new_game()
    return here, Client(cluster.servers[1].url, here.http.cookies["sessionid"]), state


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def test_the_clock_runs_until_the_last_process_loses_its_device(cluster):
    here, there, state = two_devices(cluster)
    first, second = here.sit(state), there.sit(state)
    first.do("move", card="6S")
    first.close()
    second.wait_for(moves=1)
    assert second.do("undo")["version"] == 2
    second.close()
    eventually(lambda: here.get(f"games/{state['id']}/")["status"] == "paused")


@pytest.mark.parametrize("act", ["sign out", "change password", "revoke token"])
def test_revocation_reaches_the_other_process(cluster, act):
    here, there, state = two_devices(cluster, account=True)
    page = here.submit("/accounts/tokens/", name="bot").text
    if act == "revoke token":
        there = Client(there.url, token=re.search(r"fc_[\w-]+", page)[0])
    socket = there.sit(state)
    new = {"oldpassword": PASSWORD, "password1": "nine of hearts", "password2": "nine of hearts"}
    paths = {
        "sign out": "/accounts/logout/",
        "change password": "/accounts/password/change/",
        "revoke token": re.search(r"/accounts/tokens/\d+/revoke/", page)[0],
    }
    here.submit(paths[act], **new)
    with pytest.raises(ConnectionClosed):
        socket.receive(20)


def test_a_race_spans_processes_and_a_restart_in_its_countdown(cluster):
    host, rival = (Client(server.url) for server in cluster.servers)
    race = f"races/{host.post('races/', difficulty='easy')['id']}/"
    rival.post(f"{race}join/")
    watching = rival.socket(f"/ws/{race}")
    host.post(f"{race}start/")
    cluster.servers[0].stop(signal.SIGKILL)
    cluster.servers[0].start()
    win(host.sit({"id": eventually(lambda: host.get(race)["game"])}))
    while (leader := watching.receive(20)["race"]["standings"][0])["place"] is None:
        pass
    assert (leader["place"], leader["cards_home"], leader["you"]) == (1, 52, False)


def test_lobbies_challenges_boards_and_revoked_links_reach_the_other_process(cluster):
    here, _, state = two_devices(cluster, account=True)
    there = Client(cluster.servers[1].url)

    def until(socket, check):
        while not check(socket.receive(20)["race"]["standings"]):
            pass

    race = f"races/{here.post('races/', difficulty='easy')['id']}/"
    there.post(f"{race}join/", nickname="Sam")
    lobby, page = here.socket(f"/ws/{race}"), there.socket(f"/ws/{race}")
    page.receive()
    page.close()
    until(lobby, lambda standings: standings[1]["away"])
    there.socket(f"/ws/{race}")
    until(lobby, lambda standings: not standings[1]["away"])

    watcher = there.socket(f"/ws/watch/{here.share(state['id'])}/")
    watcher.receive()
    here.request("DELETE", f"games/{state['id']}/share/")
    with pytest.raises(ConnectionClosed):
        watcher.receive(20)

    board, ranked = there.socket("/ws/leaderboards/"), here.new_game(difficulty="easy")
    # A minute ago, or the win would be held as too fast.
    sql = "UPDATE play_gamerecord SET started_at = started_at - interval '1 minute' WHERE id = %s"
    with psycopg.connect(cluster.postgres.url) as database:
        database.execute(sql, [ranked["id"]])
    win(here.sit(ranked))
    assert board.receive(20) == {"type": "changed"}
    assert there.get("leaderboards/easy/")["results"][0]["game"] == ranked["id"]

    challenge = "races/{id}/".format(**here.post(f"games/{ranked['id']}/challenge/"))
    results = here.socket(f"/ws/{challenge}")
    win(there.sit({"id": there.post(f"{challenge}join/")["game"]}))
    until(results, lambda standings: standings[0]["player"] == "Sam (guest)")


def test_everything_goes_on_without_redis(cluster):
    with stopped(cluster.redis):
        here, there, state = two_devices(cluster, account=True)
        first, second = here.sit(state), there.sit(state)
        first.do("move", card="6S")
        assert second.wait_for(moves=1)["cells"][0] == "6S"
        assert here.get("/healthz") == {"database": "ok", "redis": "down"}
        here.submit("/accounts/logout/")
        with pytest.raises(ConnectionClosed):
            while True:
                second.receive(20)


def test_with_the_database_down_a_move_is_refused_and_play_then_resumes(cluster):
    here, _, state = two_devices(cluster)
    socket = here.sit(state)
    with stopped(cluster.postgres):
        reply = socket.send("move", card="6S")
        assert (reply["code"], reply["game"]["moves"]) == ("unavailable", 0)
        assert here.request("GET", "games/current/").json()["code"] == "unavailable"
        assert here.request("GET", "/").status_code == 503
    assert eventually(lambda: socket.send("move", **any_move(state))["type"] == "state", 30)
