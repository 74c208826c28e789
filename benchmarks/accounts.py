"""Signing up and in, tokens, and a busy player's download and deletion beside others' moves."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from functools import partial
from itertools import count
from multiprocessing import get_context

import django
from django.db import transaction

from benchmarks.bystander import beside_moves
from benchmarks.figures import Row, timed
from benchmarks.requests import fetch, submit
from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import write_long_game
from tests.harness.server import Server

PASSWORD = random_slug(20)
EVENTS_A_GAME = 60
CLASS = 60


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        names = (f"newcomer{number}" for number in count())

        def sign_up() -> None:
            passwords = {"password1": PASSWORD, "password2": PASSWORD}
            submit(Client(server.url), "/accounts/signup/", username=next(names), **passwords)

        def sign_in() -> None:
            submit(Client(server.url), "/accounts/login/", login="newcomer0", password=PASSWORD)

        yield "Signing up, with the password's hash", timed(sign_up, 10), ""
        yield "Signing in", timed(sign_in, 10), ""
        holder = make_player()
        use_token = partial(_use_token, Client(server.url, session_for(holder)), holder)
        yield "A token issued, used and revoked", timed(use_token, 40), ""
        for games in (10, 10_000):
            client = Client(server.url, session_for(_player_with(games)))
            for name, work in (
                ("Downloading", partial(fetch, client, "/accounts/download/")),
                ("Deleting", partial(submit, client, "/accounts/delete/", password=PASSWORD)),
            ):
                yield f"{name} an account of {games:,} games", beside_moves(server, work), ""
    with Server(FREECELL_RATE_LIMITS="on") as server:
        server.wait_for_solver()
        yield (
            f"A class of {CLASS} signing up at once from one address",
            beside_moves(server, partial(_class_signs_up, server)),
            "all, within 60 s",
        )


def _class_signs_up(server: Server) -> None:
    """Fails if a pupil is refused, or someone who reads pages meanwhile."""
    reader = Client(server.url, session_for(make_player()))
    # In a process of their own, where their threads do not delay the moves being timed.
    with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as process:
        pupils = process.submit(_pupils_sign_up, server.url)
        while wait([pupils], timeout=0.2).not_done:
            fetch(reader, "/leaderboards/")
    pupils.result()


def _pupils_sign_up(url: str) -> None:
    def sign_up(number: int) -> None:
        pupil = Client(url)
        page = pupil.request("GET", "/accounts/signup/").text
        (token,) = re.findall(r'csrfmiddlewaretoken" value="(\w+)', page)
        form = {"password1": PASSWORD, "password2": PASSWORD, "csrfmiddlewaretoken": token}
        submit(pupil, "/accounts/signup/", username=f"pupil{number}", **form)

    with ThreadPoolExecutor(CLASS) as threads:
        list(threads.map(sign_up, range(CLASS)))


def _use_token(client: Client, holder: Player) -> None:
    (secret,) = re.findall(r"fc_[\w-]{43}", client.submit("/accounts/tokens/", name="bot").text)
    fetch(Client(client.url, token=secret), "me/")
    submit(client, f"/accounts/tokens/{holder.tokens.get().pk}/revoke/")


def _player_with(games: int) -> Player:
    player = make_player()
    player.set_password(PASSWORD)
    player.save()
    with transaction.atomic():
        for _ in range(games):
            write_long_game(player, EVENTS_A_GAME)
    return player
