"""Hints over the socket, and what a flood of hard ones does to other players' moves."""

import asyncio
import random
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import load
from benchmarks.figures import Row, seconds_of, spread
from games.engine.shared.rules.dealing import KNOWN_UNWINNABLE
from tests.harness.client import Client, command
from tests.harness.server import Server

FLOODERS = 16


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        client = Client(server.url)
        state = client.new_game(difficulty="normal")
        server.stop()
        began = time.perf_counter()
        server.start()
        socket = client.sit(state)
        playable = time.perf_counter() - began
        first = seconds_of(partial(socket.do, "hint"))
        yield "`freecell serve`, second start, to cards on a socket", f"{playable:.1f} s", "3 s"
        yield "First hint, asked at that moment", f"{first * 1000:.0f} ms", "1 s"
        yield (
            "Hint with a new search",
            spread(_fresh_hints(client, 300 if quick else 2000), 99),
            "p99 50 ms",
        )
        yield (
            "Hint behind another player's twelve hard ones",
            spread([_behind_hard_hints(server, index) for index in range(3 if quick else 8)], 100),
            "1 s",
        )
        yield from asyncio.run(_under_flood(server))


def _fresh_hints(client: Client, count: int) -> list[float]:
    """From part of the way along a winning line, after up to three moves at random."""
    chance, delays = random.Random(2), []
    for _ in range(count):
        with client.sit(client.new_game(deal=chance.randrange(2_000_000, 3_000_000))) as socket:
            line = load.line_of(socket.state["deal"])
            for card, to in line[: chance.randrange(len(line) * 2 // 3)]:
                socket.do("move", card=card, to=to)
            for _ in range(chance.randrange(4)):
                if legal := socket.state["legal"]:
                    card = chance.choice(sorted(legal))
                    socket.do("move", card=card, to=legal[card][0])
            delays.append(seconds_of(partial(socket.send, "hint")))
    return delays


def _behind_hard_hints(server: Server, round_number: int) -> float:
    """Each is of another position in a deal that cannot be won, so that no answer is kept."""
    greedy, bystander = Client(server.url), Client(server.url)
    number = sorted(KNOWN_UNWINNABLE)[round_number]
    seated = bystander.sit(bystander.new_game(deal=3_000_000 + round_number))
    sockets = [greedy.sit(greedy.new_game(deal=number)) for _ in range(12)]
    for index, socket in enumerate(sockets):
        socket.do("move", card=socket.state["columns"][index % 8][-1], to="ab"[index // 8])
    for socket in sockets:
        socket.write(command(socket.state, "hint"))
    time.sleep(0.05)
    delay = seconds_of(partial(seated.do, "hint"))
    for socket in sockets:
        socket.receive()
    greedy.close()
    bystander.close()
    return delay


class _Flooder(load.Player):
    def move(self) -> None:
        version = self.game.version
        self.send(f'{{"id":"k{version}","version":{version},"type":"hint"}}'.encode())


async def _under_flood(server: Server) -> list[Row]:
    players = load.make_players(200)
    await load.seat(players, server.port)
    calm = await load.paced(players, 200, 10)
    flooders = []
    for number in (sorted(KNOWN_UNWINNABLE) * FLOODERS)[:FLOODERS]:
        client = Client(server.url)
        game_id = client.new_game(deal=number)["id"]
        flooders.append(_Flooder(client.http.cookies["sessionid"], game_id, ()))
    await load.seat(flooders, server.port)
    for flooder in flooders:
        flooder.eager = True
        flooder.move()
    await asyncio.sleep(1)
    flooded = await load.paced(players, 200, 10)
    return [
        ("Move to reply at 200 moves/s, no hints", spread(calm, 99), ""),
        (
            "The same, while 16 sockets ask for hints on unwinnable deals",
            spread(flooded, 99),
            "no slower",
        ),
    ]
