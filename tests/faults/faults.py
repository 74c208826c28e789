"""What can go wrong under a cluster while bots play on it."""

import asyncio
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg

from tests.deployment.hosts import WITHOUT_SOLVER
from tests.harness.processes import descendants
from tests.harness.services import MissingProgram, Postgres, find_program

# Longer than any clock may be charged.
LONG_OUTAGE_SECONDS = 33
END_OTHER_SESSIONS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE datname = 'postgres' AND pid <> pg_backend_pid()"
)


class FakeClock:
    """The servers' system clock, through libfaketime."""

    def __init__(self, file):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if not library:
            raise MissingProgram("libfaketime is not installed")
        self.file, self.offset = file, 0
        self.step(0)
        # libfaketime 0.9.10 breaks the absolute clock_nanosleep that time.sleep calls.
        file.with_name("sitecustomize.py").write_text(
            "import select, time\ntime.sleep = lambda seconds: select.select([], [], [], seconds)"
        )
        self.environment = {
            "PYTHONPATH": os.pathsep.join([str(file.parent), WITHOUT_SOLVER["PYTHONPATH"]]),
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }

    def step(self, seconds):
        self.offset += seconds
        draft = self.file.with_suffix(".new")
        draft.write_text(f"{self.offset:+}")
        draft.replace(self.file)


class Faults:
    def __init__(self, cluster, clock, bots, ledger, chance):
        self.cluster, self.bots, self.ledger, self.chance = cluster, bots, ledger, chance
        self.clock = clock

    async def bounce(self, parts, seconds, *how):
        for part in parts:
            await asyncio.to_thread(part.stop, *how)
        await asyncio.sleep(seconds)
        await asyncio.gather(*(asyncio.to_thread(part.start) for part in parts))

    async def kill_a_server(self):
        await self.bounce([self.chance.choice(self.cluster.servers)], 0.5, signal.SIGKILL)

    async def restart_a_server(self):
        await self.bounce([self.chance.choice(self.cluster.servers)], 0, signal.SIGTERM)

    async def stop_redis(self):
        self.cluster.redis.stop()
        await self.moves_go_on()
        await asyncio.sleep(2)
        await asyncio.to_thread(self.cluster.redis.start)

    async def restart_postgres(self):
        await asyncio.to_thread(self.cluster.postgres.stop)
        await asyncio.sleep(self.chance.uniform(0, 3))
        await asyncio.to_thread(self.cluster.postgres.start)

    async def hang_postgres(self):
        server = self.chance.choice(self.cluster.servers)
        with self.postgres_frozen():
            await self.outage_is_reported("hung")
            await asyncio.to_thread(server.stop)
        await asyncio.to_thread(server.start)

    @contextmanager
    def postgres_frozen(self):
        self.signal_postgres(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_postgres(signal.SIGCONT)

    def signal_postgres(self, which):
        os.kill(parent := self.cluster.postgres.process.pid, which)
        for pid in descendants(parent):
            with suppress(ProcessLookupError):
                os.kill(pid, which)

    async def make_postgres_read_only(self):
        """Either every session at once, or, as after a failover, only new ones and for good."""
        everywhere = self.chance.random() < 0.5
        scope = "SYSTEM" if everywhere else "DATABASE postgres"
        with psycopg.connect(self.cluster.postgres.url, autocommit=True) as admin:
            admin.execute("SET default_transaction_read_only = off")
            admin.execute(f"ALTER {scope} SET default_transaction_read_only = on")
            admin.execute("SELECT pg_reload_conf()" if everywhere else END_OTHER_SESSIONS)
            await self.outage_is_reported("read-only")
            admin.execute(f"ALTER {scope} RESET default_transaction_read_only")
            admin.execute("SELECT pg_reload_conf()")

    async def fill_the_disk(self):
        """PostgreSQL cannot write its log, so it stops, and recovers at its next start."""
        postgres = self.cluster.postgres
        for pid in (postgres.process.pid, *descendants(postgres.process.pid)):
            command = [find_program("prlimit"), f"--pid={pid}", "--fsize=1", "--core=0"]
            subprocess.run(command, user=Postgres.user, capture_output=True)
        await self.outage_is_reported("full")
        await self.bounce([postgres], 0)

    async def step_the_clock(self):
        for seconds in self.chance.sample([-3600, self.chance.choice([-45, 45, 3600])], 2):
            self.clock.step(seconds)
            await asyncio.sleep(2)
            await self.moves_go_on()

    async def outage_is_reported(self, kind):
        """Players are told, and every server fails its health check."""
        earlier, began = self.ledger.refusals["unavailable"], time.monotonic()
        async with asyncio.timeout(30), httpx.AsyncClient(timeout=30, trust_env=False) as http:
            while self.ledger.refusals["unavailable"] == earlier:
                await asyncio.sleep(0.1)
            self.ledger.silences[kind].append(time.monotonic() - began)
            checks = (http.get(f"{server.url}/healthz") for server in self.cluster.servers)
            assert {answer.status_code for answer in await asyncio.gather(*checks)} == {503}

    async def cut_sockets(self):
        for device in (device for bot in self.bots for device in bot.devices):
            if device.socket and self.chance.random() < 0.7:
                device.socket.transport.abort()

    async def long_outage(self):
        if self.chance.random() < 0.5:
            await self.bounce([self.cluster.postgres], LONG_OUTAGE_SECONDS)
        else:
            await self.bounce(self.cluster.servers, LONG_OUTAGE_SECONDS, signal.SIGKILL)

    async def moves_go_on(self):
        wanted = len(self.ledger.moments) + 4 * len(self.bots)
        async with asyncio.timeout(40):
            while len(self.ledger.moments) < wanted:
                await asyncio.sleep(0.1)

    def schedule(self, count):
        """Every kind in turn, shuffled, with a long outage in the first round and then rarely."""
        brief = [
            self.kill_a_server,
            self.restart_a_server,
            self.stop_redis,
            self.restart_postgres,
            self.hang_postgres,
            self.make_postgres_read_only,
            self.fill_the_disk,
            self.step_the_clock,
            self.cut_sockets,
        ]
        planned = []
        while len(planned) < count:
            kinds = brief + [self.long_outage] * (len(planned) % 28 == 0)
            planned += self.chance.sample(kinds, len(kinds))
        return planned[:count]
