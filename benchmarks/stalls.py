"""The heaviest things that players and admins do, each beside someone else's moves."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

import django
from django.db import transaction
from django.db.models import F

from benchmarks import load
from benchmarks.bystander import beside_moves
from benchmarks.figures import Row
from benchmarks.requests import fetch, submit
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.slugs import random_slug
from games.scores import scoring
from games.scores.models import Result
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import age, ranked_win, write_long_game
from tests.harness.offline import begun_offline, report
from tests.harness.server import Server

PASSWORD = random_slug(20)
TARGET = "50 ms"
CROWD, CLASS, HISTORY, EVENTS_A_GAME = 99, 60, 10_000, 60


def measure(quick: bool) -> Iterator[Row]:
    # A crowd's threads are in a process of their own, where they do not delay the timed moves.
    with Server() as server, ProcessPoolExecutor(1, get_context("spawn"), django.setup) as process:
        server.wait_for_solver()
        process.submit(_post_together, server.url, []).result()

        def together(posts: list[tuple[str, str, Any]]) -> Callable[[], object]:
            return lambda: process.submit(_post_together, server.url, posts).result()

        for name, work in (
            ("Forking a game of 19,000 moves", _fork(server)),
            ("25 whole games in one report", _report(server)),
            (f"{CROWD} players joining a challenge at once", together(_joins(server))),
            (f"{CROWD} players reporting a win at once", together(_offline_wins(server))),
            (
                f"{CLASS} players signing up at once",
                lambda: process.submit(_sign_up_together, server.url).result(),
            ),
            *_long_history(server),
        ):
            yield name, beside_moves(server, work), TARGET


def _client(server: Server, player: Player | None = None) -> Client:
    return Client(server.url, session_for(player or make_player()))


def _fork(server: Server) -> Callable[[], object]:
    player = make_player()
    seen = write_long_game(player, 19_000) | {"version": 18_999, "elapsed_ms": 0}
    made = report(seen, [{"type": "undo"}])
    return partial(_client(server, player).post, "offline/games/", games=[made])


def _report(server: Server) -> Callable[[], object]:
    games = [begun_offline(load.line_of(number), deal=number) for number in range(1, 26)]
    return partial(_client(server).post, "offline/games/", games=games)


def _joins(server: Server) -> list[tuple[str, str, Any]]:
    sender = _client(server)
    race = sender.post(f"games/{ranked_win(sender)['id']}/challenge/")["id"]
    return [(session_for(make_player()), f"races/{race}/join/", {}) for _ in range(CROWD)]


def _offline_wins(server: Server) -> list[tuple[str, str, Any]]:
    posts = []
    for session in (session_for(make_player()) for _ in range(CROWD)):
        state = age(Client(server.url, session).new_game(difficulty="easy"), 60)
        made = report(state, load.line_of(state["deal"]))
        posts.append((session, "offline/games/", {"games": [made]}))
    return posts


def _long_history(server: Server) -> Iterator[tuple[str, Callable[[], object]]]:
    player = _player_with(HISTORY)
    client = _client(server, player)
    admin = _client(server, make_player(is_staff=True, is_superuser=True))
    judge = partial(
        submit, admin, "/admin/scores/result/", _selected_action=player.results.latest("won_at").pk
    )
    of_them = f"of {HISTORY:,} games"
    yield f"Striking one win {of_them}", partial(judge, action="strike_results")
    yield f"Striking a player {of_them}", partial(judge, action="strike_players")
    yield f"Downloading an account {of_them}", partial(fetch, client, "/accounts/download/")
    yield "Deleting it", partial(submit, client, "/accounts/delete/", password=PASSWORD)


def _post_together(url: str, posts: list[tuple[str, str, Any]]) -> None:
    with ThreadPoolExecutor(CROWD) as threads:
        list(threads.map(lambda post: Client(url, post[0]).post(post[1], **post[2]), posts))


def _sign_up_together(url: str) -> None:
    def sign_up(number: int) -> None:
        pupil = Client(url)
        page = pupil.request("GET", "/accounts/signup/").text
        (token,) = re.findall(r'csrfmiddlewaretoken" value="(\w+)', page)
        form = {"password1": PASSWORD, "password2": PASSWORD, "csrfmiddlewaretoken": token}
        submit(pupil, "/accounts/signup/", username=f"pupil{number}", **form)

    with ThreadPoolExecutor(CLASS) as threads:
        list(threads.map(sign_up, range(CLASS)))


def _player_with(games: int) -> Player:
    player = make_player()
    player.set_password(PASSWORD)
    player.save()
    with transaction.atomic():
        for number in range(1, games + 1):
            record = GameRecord.objects.filter(pk=write_long_game(player, EVENTS_A_GAME)["id"])
            times = {"ended_at": F("started_at"), "elapsed_ms": 60_000 + number}
            record.update(deal_id=number, level="easy", status="won", moves=EVENTS_A_GAME, **times)
        won = player.games.values_list("pk", "elapsed_ms", "ended_at")
        same = {"level": "easy", "moves": 40, "over_par": 5, "unbroken": True, "standing": "listed"}
        Result.objects.bulk_create(
            Result(game_id=game, player=player, elapsed_ms=elapsed_ms, won_at=at, **same)
            for game, elapsed_ms, at in won
            if at
        )
        scoring.rebuild(player.pk)
    return player
