"""The embedded set-up, on SQLite, when its process, its disk or its network fails."""

import resource
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.runtime.timestamps import now_ms
from tests.deployment.hosts import Host
from tests.faults.faults import FakeClock
from tests.harness.client import Client, command
from tests.harness.network import Network
from tests.harness.server import Server
from tests.harness.waiting import eventually


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("data"))
    with Server(FREECELL_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="") as server:
        yield server


def test_every_acknowledged_move_outlives_kill_9(embedded):
    client = Client(embedded.url)
    socket = client.sit(client.new_game())
    socket.do("move", card="6S")
    last = command(socket.state, "move", card="9C")
    before = socket.ask(last)["game"]
    embedded.stop(signal.SIGKILL)
    embedded.start()
    socket = client.sit(before)
    assert socket.state["cells"] == before["cells"] == ["6S", "9C", None, None]
    assert socket.ask(last)["game"]["moves"] == 2


def test_a_server_that_is_told_to_stop_leaves_its_devices_a_whole_lease(embedded):
    client = Client(embedded.url)
    client.sit(client.new_game())
    stopped_at = now_ms()
    embedded.stop()
    file = Path(embedded.environment["FREECELL_DATA_DIR"], "freecell.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        (renewed_at,) = database.execute("SELECT MAX(seen_at) FROM play_heartbeat").fetchone()
    embedded.start()
    assert renewed_at >= stopped_at


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_with_the_disk_full_a_move_is_refused_and_play_then_resumes(embedded):
    client = Client(embedded.url)
    socket = client.sit(client.new_game())
    limits = resource.prlimit(
        embedded.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY)
    )
    try:
        reply = socket.send("move", card="6S")
        assert (reply["code"], reply["game"]["moves"]) == ("unavailable", 0)
        assert client.request("POST", "games/", {"deal": 2}).status_code == 503
        assert client.request("GET", "/healthz").status_code == 503
    finally:
        resource.prlimit(embedded.process.pid, resource.RLIMIT_FSIZE, limits)
    assert socket.send("move", card="9C", after=[reply["reply_to"]])["code"] == "stale"
    assert socket.do("move", card="9C")["cells"] == ["9C", None, None, None]
    assert client.get("/healthz") == {"database": "ok"}


def test_a_device_that_falls_silent_costs_at_most_30_seconds(embedded):
    client = Client(embedded.url)
    state = client.new_game()
    with Network(embedded.port) as network:
        laptop = Client(network.url, client.http.cookies["sessionid"])
        before = laptop.sit(state).do("move", card="6S")["elapsed_ms"]
        network.silent = True
        paused = eventually(
            lambda: (now := client.get(f"games/{state['id']}/"))["away"] and now, 40
        )
    assert paused["elapsed_ms"] - before <= 30_000


@pytest.mark.long
def test_a_lease_lapses_on_time_though_the_clock_is_set_back(tmp_path):
    clock = FakeClock(tmp_path / "offset")
    with Host(tmp_path / "data", **clock.environment).server() as server:
        client = Client(server.url)
        path = f"games/{client.new_game(deal=1, attended=True)['id']}/"
        clock.step(-3600)
        paused = eventually(lambda: (now := client.get(path))["away"] and now, 40)
    assert paused["elapsed_ms"] <= 30_000
