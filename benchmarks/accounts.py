"""Signing up and in, tokens, and a busy player's download and deletion beside others' moves."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count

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
