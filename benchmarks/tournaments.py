"""The standings of a full tournament, and how soon they follow a win."""

import random
import time
from collections.abc import Iterator
from functools import partial

from django.db import transaction

from benchmarks.figures import Row, spread, timed
from benchmarks.requests import fetch
from benchmarks.scores import TARGET
from games.races.tournaments.models import MOST_DEALS, Entry
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.lines import play, winning_line
from tests.harness.server import Server

PLAYERS = 1000


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        client = Client(server.url, session_for(make_player()))
        made = client.post("tournaments/", name="Ladder", difficulty="easy", deals=MOST_DEALS)
        path = f"tournaments/{made['id']}/"
        _fill(made["id"])
        delays = [_from_win_to_standings(client, path) for _ in range(20)]
        size = f"{PLAYERS:,} players and {MOST_DEALS} deals"
        yield f"REST standings, {size}", timed(partial(fetch, client, path)), TARGET
        yield "The same as a page", timed(partial(fetch, client, f"/{path}")), TARGET
        yield "From a winning move to the standings that show it", spread(delays, 95), "1 s"


def _fill(tournament_id: str) -> None:
    chance = random.Random(1)
    with transaction.atomic():
        for _ in range(PLAYERS):
            times = [chance.randrange(60_000, 600_000) for _ in range(MOST_DEALS)]
            Entry.objects.create(
                tournament_id=tournament_id,
                player=make_player(),
                wins=len(times),
                elapsed_ms=sum(times),
                results=[{"status": "won", "elapsed_ms": ms, "game": "x" * 12} for ms in times],
            )


def _from_win_to_standings(client: Client, path: str) -> float:
    with client.sit(client.post(f"{path}next/")) as table:
        *line, (card, to) = winning_line(table.state)
        play(table, tuple(line))
        wins = client.get(path)["me"]["wins"]
        with client.socket(f"/ws/{path}") as page:
            began = time.perf_counter()
            table.do("move", card=card, to=to)
            page.receive()
            assert client.get(path)["me"]["wins"] == wins + 1
            return time.perf_counter() - began
