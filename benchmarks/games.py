"""Whole ranked games on one process: a deal, its socket, its moves, the win and the board."""

import asyncio
import json
import time
from typing import Any

from django.db import connection, transaction

from benchmarks import load
from benchmarks.figures import Row, cpu_seconds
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
        return asyncio.run(_measure(server, sessions, 30 if quick else 120))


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


async def _measure(server: Server, sessions: list[str], seconds: float) -> list[Row]:
    requests, won = _Requests(), 0
    await requests.connect(server.port)

    async def keep_playing(session: str, delay: float) -> None:
        nonlocal won
        await asyncio.sleep(delay)
        while True:
            state = await requests.ask(session, "games/", {"difficulty": "easy", "attended": True})
            line = load.line_of(state["deal"])
            player = _Winner(session, state["id"], line)
            player.line = line
            await player.sit(server.port)
            for _ in line:
                await asyncio.sleep(1 / MOST_MOVES_A_SECOND)
                await player.play()
            player.close()
            placing = await requests.ask(session, f"games/{state['id']}/placing/")
            assert placing["standing"] == "listed", placing
            await requests.ask(session, "leaderboards/easy/")
            won += 1

    async with asyncio.TaskGroup() as group:
        delays = (15 * place / PLAYERS for place in range(PLAYERS))
        playing = [
            group.create_task(keep_playing(*each)) for each in zip(sessions, delays, strict=True)
        ]
        await asyncio.sleep(25)
        before, began, cpu = won, time.perf_counter(), cpu_seconds(server.process.pid)
        stored = _database_bytes()
        await asyncio.sleep(seconds)
        games, cpu = won - before, cpu_seconds(server.process.pid) - cpu
        rate = games / (time.perf_counter() - began)
        stored = _database_bytes() - stored
        for task in playing:
            task.cancel()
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
