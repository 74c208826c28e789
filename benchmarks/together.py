"""A full race, and a game with 500 watchers."""

import asyncio
import json
import time
from contextlib import ExitStack
from functools import partial

from django.conf import settings

from benchmarks import load
from benchmarks.figures import Row, seconds_of, spread, timed
from benchmarks.wire import Wire
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.lines import winning_line
from tests.harness.server import Server
from tests.harness.waiting import eventually

RACERS, WATCHERS = 16, 500


class _Standings(Wire):
    def __init__(self, racers: dict[str, load.Player], delays: list[float]) -> None:
        self.racers, self.delays = racers, delays
        self.home: dict[str, int] = {}

    def heard(self, message: bytes) -> None:
        now = time.perf_counter()
        for standing in json.loads(message)["race"]["standings"]:
            name, home = standing["player"], standing["cards_home"]
            if self.home.setdefault(name, home) != home and not standing["you"]:
                self.delays.append(now - self.racers[name].sent_at)
            self.home[name] = home


def measure(quick: bool) -> list[Row]:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(Server()) for _ in range(2 if settings.CHANNEL_LAYERS else 1)
        ]
        for server in servers:
            server.wait_for_solver()
        seconds = 20 if quick else 90
        return [*asyncio.run(_race(servers, seconds)), *asyncio.run(_watch(servers[0], seconds))]


async def _race(servers: list[Server], seconds: float) -> list[Row]:
    accounts = [make_player() for _ in range(RACERS)]
    clients = [Client(servers[0].url, session_for(account)) for account in accounts]
    race = f"races/{clients[0].post('races/', difficulty='normal')['id']}/"
    for client in clients:
        client.post(f"{race}join/")
    clients[0].post(f"{race}start/")
    game_id = eventually(lambda: clients[0].get(race)["game"])
    line = winning_line(clients[0].get(f"games/{game_id}/"))
    racers: dict[str, load.Player] = {}
    delays: list[float] = []
    for index, (account, client) in enumerate(zip(accounts, clients, strict=True)):
        port, session = servers[index % len(servers)].port, client.http.cookies["sessionid"]
        racers[account.username] = load.Player(session, client.get(race)["game"], line)
        await racers[account.username].sit(port)
        await _Standings(racers, delays).open(port, f"/ws/{race}", session)
    # Two moves a second each, in turn, so that no racer moves again before the news is in.
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        for racer in racers.values():
            racer.move()
            await asyncio.sleep(0.5 / RACERS)
    processes = "two processes" if len(servers) > 1 else "one process"
    return [
        (f"Move to 15 rivals' screens, {processes}", spread(delays, 99), "p99 50 ms"),
        ("REST standings of 16 racers", timed(partial(clients[0].get, race)), ""),
        ("REST rematch", spread([_rematch(client, race) for client in clients], 95), ""),
    ]


def _rematch(client: Client, race: str) -> float:
    client.send(client.get(f"games/{client.get(race)['game']}/"), "resign")
    return seconds_of(partial(client.post, f"{race}rematch/"))


async def _watch(server: Server, seconds: float) -> list[Row]:
    (player,) = load.make_players(1)
    await player.sit(server.port)
    alone = await load.paced([player], 10, seconds)
    key = Client(server.url, player.session).share(player.path.split("/")[-2])
    for _ in range(WATCHERS):
        await Wire().open(server.port, f"/ws/watch/{key}/")
    watched = await load.paced([player], 10, seconds)
    return [
        ("Move to reply, unwatched", spread(alone, 99), ""),
        ("Move to reply, 500 watchers", spread(watched, 99), "no slower"),
    ]
