"""Whole ranked games on one process: a deal, its socket, its moves, the win and the board."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from django.db import connection, transaction

from benchmarks import load
from benchmarks.figures import Row, cpu_seconds, percentile
from games.deals.models import Deal
from games.runtime.database.sql import fetch
from games.scores.hands.outcomes import MOST_MOVES_A_SECOND
from tests.harness.accounts import make_player, session_for
from tests.harness.client import CSRF
from tests.harness.server import Server

# Each must take a human's time over a game, so it takes many to keep the server busy.
PLAYERS = 600
DEALS = 200
CONNECTIONS = 6
# A smaller crowd, which leaves the server time to spare.
FEW_PLAYERS, THEIR_MOVES_A_SECOND = 60, 200


def measure(quick: bool) -> list[Row]:
    with Server() as server:
        server.wait_for_solver()
        # Few enough for their lines to be found beforehand.
        easy = Deal.objects.filter(status="rotation", level="easy")
        kept = list(easy.order_by("draw").values_list("pk", flat=True)[:DEALS])
        easy.exclude(pk__in=kept).update(status="reserve")
        for place, number in enumerate(kept):
            Deal.objects.filter(pk=number).update(draw=place * 2**31 // DEALS)
            load.line_of(number)
        with transaction.atomic():
            sessions = [session_for(make_player()) for _ in range(PLAYERS)]
        seconds = 30 if quick else 120
        return [
            *asyncio.run(_flat_out(server, sessions, seconds)),
            asyncio.run(_calm_and_busy(server, sessions[:FEW_PLAYERS], seconds)),
        ]


class _Requests:
    """A few kept connections, as from a proxy."""

    def __init__(self) -> None:
        self._idle: asyncio.Queue[tuple[asyncio.StreamReader, asyncio.StreamWriter]]
        self._idle = asyncio.Queue()

    async def connect(self, port: int) -> None:
        for _ in range(CONNECTIONS):
            self._idle.put_nowait(await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, session: str, path: str, body: object = None) -> Any:
        reader, writer = await self._idle.get()
        text = json.dumps(body) if body else ""
        writer.write(
            f"{'POST' if body else 'GET'} /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: sessionid={session}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        self._idle.put_nowait((reader, writer))
        assert head[9:10] == b"2", answer
        return json.loads(answer)


class _Winner(load.Player):
    answered: asyncio.Future[None] | None = None

    def heard(self, message: bytes) -> None:
        super().heard(message)
        if self.answered and not self.answered.done() and not self.waiting:
            self.answered.set_result(None)

    async def play(self) -> None:
        self.answered = answered = asyncio.get_running_loop().create_future()
        self.move()
        await answered


class _Crowd:
    """Players who each deal, win and read the board, again and again."""

    def __init__(self, server: Server, seconds_a_move: Callable[[], float]) -> None:
        self.server, self.seconds_a_move = server, seconds_a_move
        self.requests = _Requests()
        self.won = 0
        self.delays: list[float] = []

    @asynccontextmanager
    async def playing(self, sessions: list[str]) -> AsyncIterator[None]:
        await self.requests.connect(self.server.port)
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(self._keep_playing(session, 15 * place / len(sessions)))
                for place, session in enumerate(sessions)
            ]
            yield
            for task in tasks:
                task.cancel()

    async def _keep_playing(self, session: str, delay: float) -> None:
        ask = partial(self.requests.ask, session)
        await asyncio.sleep(delay)
        while True:
            state = await ask("games/", {"difficulty": "easy", "attended": True})
            line = load.line_of(state["deal"])
            player = _Winner(session, state["id"], line)
            player.line = line
            await player.sit(self.server.port)
            try:
                for _ in line:
                    await asyncio.sleep(self.seconds_a_move())
                    await player.play()
            finally:
                player.close()
            # The winning move's reply waits for its own place on the boards.
            self.delays += player.delays[:-1]
            placing = await ask(f"games/{state['id']}/placing/")
            assert placing["standing"] == "listed", placing
            await ask("leaderboards/easy/")
            self.won += 1


async def _calm_and_busy(server: Server, sessions: list[str], seconds: float) -> Row:
    players = load.make_players(FEW_PLAYERS)
    await load.seat(players, server.port)
    await load.paced(players, THEIR_MOVES_A_SECOND, 3)
    calm = percentile(await load.paced(players, THEIR_MOVES_A_SECOND, seconds), 99)
    for player in players:
        player.close()
    pace = FEW_PLAYERS / THEIR_MOVES_A_SECOND
    crowd = _Crowd(server, partial(random.Random(1).uniform, 0.6 * pace, 1.4 * pace))
    async with crowd.playing(sessions):
        await asyncio.sleep(20)
        crowd.delays.clear()
        await asyncio.sleep(seconds)
    busy = percentile(crowd.delays, 99)
    what = f"A move's p99 among {FEW_PLAYERS} players, calm and as they deal, win and read boards"
    return what, f"{calm * 1000:.1f} ms, {busy * 1000:.1f} ms, {busy / calm:.1f}×", "2×"


async def _flat_out(server: Server, sessions: list[str], seconds: float) -> list[Row]:
    crowd = _Crowd(server, lambda: 1 / MOST_MOVES_A_SECOND)
    async with crowd.playing(sessions):
        await asyncio.sleep(25)
        before, began, cpu = crowd.won, time.perf_counter(), cpu_seconds(server.process.pid)
        stored = _database_bytes()
        await asyncio.sleep(seconds)
        games, cpu = crowd.won - before, cpu_seconds(server.process.pid) - cpu
        rate = games / (time.perf_counter() - began)
        stored = _database_bytes() - stored
    return [
        ("Whole ranked games", f"{rate:.1f} a second, {1000 * cpu / games:.0f} ms of CPU each", ""),
        ("What each adds to the database", f"{stored / games / 1000:.1f} KB", ""),
    ]


def _database_bytes() -> int:
    size = (
        "SELECT pg_database_size(current_database())"
        if connection.vendor == "postgresql"
        else "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    return int(fetch(size, [])[0][0])
