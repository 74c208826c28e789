"""Signing up and in, and a busy player's download and deletion beside someone else's moves."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, cycle

from django.db import transaction

from benchmarks.figures import Row, seconds_of, timed
from benchmarks.requests import fetch
from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import write_long_game
from tests.harness.server import Server

PASSWORD = random_slug(20)
EVENTS_A_GAME = 60


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        names = (f"newcomer{number}" for number in count())

        def sign_up() -> None:
            passwords = {"password1": PASSWORD, "password2": PASSWORD}
            _submit(Client(server.url), "/accounts/signup/", username=next(names), **passwords)

        def sign_in() -> None:
            _submit(Client(server.url), "/accounts/login/", login="newcomer0", password=PASSWORD)

        yield "Signing up, with the password's hash", timed(sign_up, 10), ""
        yield "Signing in", timed(sign_in, 10), ""
        for games in (10, 10_000):
            client = Client(server.url, session_for(_player_with(games)))
            for name, work in (
                ("Downloading", partial(fetch, client, "/accounts/download/")),
                ("Deleting", partial(_submit, client, "/accounts/delete/", password=PASSWORD)),
            ):
                yield f"{name} an account of {games:,} games", _beside_moves(server, work), ""


def _submit(client: Client, path: str, **form: str) -> None:
    assert client.submit(path, **form).status_code == 302, path


def _player_with(games: int) -> Player:
    player = make_player()
    player.set_password(PASSWORD)
    player.save()
    with transaction.atomic():
        for _ in range(games):
            write_long_game(player, EVENTS_A_GAME)
    return player


def _beside_moves(server: Server, work: Callable[[], None]) -> str:
    mover, delays, done = Client(server.url), [], threading.Event()
    socket = mover.sit(mover.new_game())

    def move() -> None:
        for cell in cycle("ab"):
            delays.append(seconds_of(partial(socket.do, "move", card="6S", to=cell)))
            if done.wait(0.02):
                return

    with ThreadPoolExecutor(1) as thread:
        moving = thread.submit(move)
        time.sleep(0.1)
        try:
            seconds = seconds_of(work)
        finally:
            done.set()
    moving.result()
    return f"{seconds:.2f} s; the slowest move beside it {max(delays) * 1000:.0f} ms"
