"""15,000 sockets on one process: their memory, their moves, and their return after a restart."""

import asyncio
import random
import resource
import time

from benchmarks import load
from benchmarks.figures import Row, resident_kb, spread
from tests.harness.server import Server

SOCKETS = 15_000


def measure(quick: bool) -> list[Row]:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with Server(FREECELL_RATE_LIMITS="on", FREECELL_PROXIES="1") as server:
        server.wait_for_solver()
        return asyncio.run(_measure(server, 30 if quick else 120))


async def _measure(server: Server, seconds: float) -> list[Row]:
    players = load.make_players(SOCKETS)
    empty = resident_kb(server.process.pid)
    beating = asyncio.create_task(load.heartbeats(players))
    await load.seat(players, server.port)
    await asyncio.sleep(3)
    each = (resident_kb(server.process.pid) - empty) / SOCKETS
    # A first move also writes a summary. In real play, 15,000 of them do not come together.
    for player in players:
        player.move()
        await asyncio.sleep(0.001)
    await asyncio.sleep(1)
    load.take_delays(players)
    delays = await load.paced(players, 1000, seconds)

    began = time.perf_counter()
    await asyncio.to_thread(server.stop)
    starting = asyncio.create_task(asyncio.to_thread(server.start))
    async with asyncio.timeout(180):
        await asyncio.gather(*(_come_back(player, server.port) for player in players))
    returned = time.perf_counter() - began
    await starting
    beating.cancel()
    return [
        ("Move to reply, 15,000 sockets at 1,000 moves/s", spread(delays, 99), "p99 25 ms"),
        ("Memory of an idle socket", f"{each:.0f} KB", "60 KB"),
        ("15,000 sockets playing again, from SIGTERM", f"{returned:.1f} s", "30 s"),
    ]


async def _come_back(player: load.Player, port: int) -> None:
    """With the browser's back-off."""
    for failures in range(100):
        await asyncio.sleep(min(3, 0.25 * 2**failures) * random.uniform(0.5, 1))
        try:
            await player.sit(port)
        except OSError:
            continue
        assert player.game.status == "playing"
        return
