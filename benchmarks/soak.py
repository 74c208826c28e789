"""Whole games, one after another, for long enough to see whether memory levels off."""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from benchmarks.figures import Row, resident_kb
from benchmarks.load import line_of
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import age
from tests.harness.server import Server

PLAYERS = 20
_solving = threading.Lock()


def measure(quick: bool) -> Iterator[Row]:
    minutes = 2 if quick else 20
    with Server() as server, ThreadPoolExecutor(PLAYERS) as threads:
        server.wait_for_solver()
        stop = threading.Event()
        clients = [Client(server.url, session_for(make_player())) for _ in range(PLAYERS)]
        games = [threads.submit(_keep_playing, client, stop) for client in clients]
        megabytes = []
        for _ in range(5):
            time.sleep(minutes * 60 / 5)
            megabytes.append(f"{resident_kb(server.process.pid) / 1024:.0f}")
        stop.set()
        played = sum(each.result() for each in games)
    what = f"Memory at each fifth of {minutes} minutes ({played:,} games won)"
    yield what, f"{', '.join(megabytes)} MB", "levels off"


def _keep_playing(client: Client, stop: threading.Event) -> int:
    played = 0
    while not stop.is_set():
        state = age(client.new_game(difficulty=random.choice(["easy", "normal", "hard"])), 60)
        connection.close()
        with _solving:
            line = line_of(state["deal"])
        with client.sit(state) as socket:
            if played % 5 == 0:
                socket.do("hint")
            for card, to in line:
                socket.do("move", card=card, to=to)
                time.sleep(0.1)
        client.sockets.clear()
        for path in (
            f"games/{state['id']}/placing/",
            f"games/{state['id']}/replay/",
            "/leaderboards/",
        ):
            client.request("GET", path).raise_for_status()
        played += 1
    return played
