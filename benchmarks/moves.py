"""The move path with 200 sockets, beside the textbook consumer."""

import asyncio
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from django.conf import settings

from benchmarks import load
from benchmarks.figures import Row, cpu_seconds, spread
from tests.harness.server import FREECELL, ROOT, Server, child_environment
from tests.harness.services import Postgres, Redis, free_port, is_listening
from tests.harness.waiting import eventually

SOCKETS = 200


def measure(quick: bool) -> list[Row]:
    with Server() as server, _textbook() as baseline_port:
        server.wait_for_solver()
        rows = asyncio.run(_one_process(server.port, baseline_port, 4 if quick else 15))
        if settings.CHANNEL_LAYERS:
            with Server() as second:
                second.wait_for_solver()
                rows.append(asyncio.run(_bystander(server.port, second.process.pid)))
                rows.append(asyncio.run(_two_processes(server.port, second.port)))
    return rows


@contextmanager
def _textbook() -> Iterator[int]:
    """Always on PostgreSQL and Redis, so that both databases are held to one baseline."""
    with Postgres() as postgres, Redis() as redis:
        environment = child_environment(DATABASE_URL=postgres.url, REDIS_URL=redis.url)
        subprocess.run([*FREECELL, "migrate", "-v", "0"], env=environment, check=True)
        port = free_port()
        daphne = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port)]
        environment["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
        with subprocess.Popen(
            [*daphne, "benchmarks.textbook:application"], env=environment, cwd=ROOT
        ) as process:
            try:
                eventually(lambda: is_listening(port), 60)
                yield port
            finally:
                process.kill()


async def _one_process(port: int, baseline_port: int, seconds: float) -> list[Row]:
    players = load.make_players(SOCKETS)
    dummies = [load.Player("", "", load.line_of(1)) for _ in range(SOCKETS)]
    await load.seat(players, port)
    await load.seat(dummies, baseline_port)
    # In turns, so that a busy spell on the machine falls on both.
    turns = [[await load.flat_out(each, seconds) for each in (dummies, players)] for _ in range(3)]
    baseline, ours = (median(rates) for rates in zip(*turns, strict=True))
    delays = await load.paced(players, 200, 5 * seconds)
    for player in (*players, *dummies):
        player.close()
    return [
        ("Textbook consumer on PostgreSQL, 200 sockets", f"{baseline:,.0f} moves/s", ""),
        ("Committed moves, 200 sockets", f"{ours:,.0f} moves/s, {ours / baseline:.1f}×", "20×"),
        ("Move to reply at 200 moves/s", spread(delays, 99), "p99 10 ms"),
    ]


async def _bystander(port: int, other_process: int) -> Row:
    players = load.make_players(SOCKETS)
    await load.seat(players, port)
    cpu, began = cpu_seconds(other_process), time.perf_counter()
    rate = await load.flat_out(players, 10)
    share = (cpu_seconds(other_process) - cpu) / (time.perf_counter() - began)
    for player in players:
        player.close()
    what = "A process that holds none of the games, while another commits them"
    return what, f"{share:.1%} of a core, at {rate:,.0f} moves/s", "2%"


class _SecondDevice(load.Player):
    def __init__(self, first: load.Player) -> None:
        super().__init__(first.session, "", first.line)
        self.first, self.path = first, first.path

    def heard(self, message: bytes) -> None:
        if self.first.sent_at:
            self.delays.append(time.perf_counter() - self.first.sent_at)


async def _two_processes(port: int, other_port: int) -> Row:
    players = load.make_players(SOCKETS)
    seconds = [_SecondDevice(player) for player in players]
    await load.seat(players, port)
    await load.seat(seconds, other_port)
    await load.paced(players, 200, 20)
    return "Move to a device on another process", spread(load.take_delays(seconds), 99), "p99 15 ms"
