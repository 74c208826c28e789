"""Many players on two processes while parts fail. `--faults 100` makes it a long run."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from games.engine.shared import rules
from games.engine.shared.events import Event, Moved
from games.engine.shared.game import Terms
from games.engine.shared.opening import begin
from games.engine.shared.rules.dealing import deal
from games.play.live.log import read_action
from games.runtime.timestamps import to_ms
from tests.deployment.hosts import query
from tests.faults.bots import Bot, Ledger
from tests.faults.faults import FakeClock, Faults
from tests.harness.lines import position_of
from tests.harness.waiting import eventually

PLAYERS = 16


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return FakeClock(tmp_path_factory.mktemp("clock") / "offset")


@pytest.fixture(scope="module")
def cluster_environment(clock):
    return clock.environment


@pytest.fixture(autouse=True)
def _keep_logs(cluster, tmp_path):
    """A seed fixes the faults but not their timing, so a failure may not come again."""
    yield
    for number, server in enumerate(cluster.servers, 1):
        (tmp_path / f"server-{number}.log").write_text(server.log)
    print(f"\nThe servers' logs are in {tmp_path}")


async def play_through(cluster, clock, bots, ledger, chance, count):
    tasks = [asyncio.create_task(device.run()) for bot in bots for device in bot.devices]
    dealers = [asyncio.create_task(bot.deal_after_each_win()) for bot in bots]
    faults = Faults(cluster, clock, bots, ledger, chance)
    await faults.moves_go_on()
    for number, fault in enumerate(faults.schedule(count), 1):
        print(f"{time.strftime('%X')} {number} {fault.__name__}", end="", flush=True)
        began = time.monotonic()
        await fault()
        mended = time.monotonic()
        await faults.moves_go_on()
        print(f": {mended - began:.1f} s, then {time.monotonic() - mended:.1f} s to resume")
        # A player who has crashed fails the run now, and with the cause.
        for task in (*tasks, *dealers):
            if task.done():
                task.result()
    ledger.playing = False
    await asyncio.gather(*dealers)

    def shows_the_servers_state(bot):
        truth = bot.client.get(f"games/{bot.game[0]}/") | {"elapsed_ms": None}
        return all(not d.pending and d.state | {"elapsed_ms": None} == truth for d in bot.devices)

    async with asyncio.timeout(30):
        for bot in bots:
            while not await asyncio.to_thread(shows_the_servers_state, bot):
                await asyncio.sleep(0.2)
    assert not any(task.done() for task in tasks)


def read_games(url):
    with psycopg.connect(url) as database, database.transaction():
        database.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        logs = defaultdict(list)
        for game, sequence, at, action, command_id in database.execute(
            "SELECT game_id, sequence, at, action, command_id FROM play_eventrecord ORDER BY 1, 2"
        ):
            logs[game].append(Event(at, read_action(action), command_id))
            assert sequence == len(logs[game])
        records = database.execute(
            "SELECT id, deal_id, started_at, status, moves, elapsed_ms, "
            "(SELECT COUNT(*) FROM scores_result WHERE game_id = id) FROM play_gamerecord"
        ).fetchall()
    return records, logs


@pytest.mark.long
def test_nothing_is_lost_doubled_or_overcharged(cluster, clock, request):
    chance, ledger = random.Random(request.config.getoption("fault_seed")), Ledger()
    count, began = request.config.getoption("faults"), time.monotonic()
    bots = [Bot(cluster.servers, ledger, random.Random(chance.random())) for _ in range(PLAYERS)]
    # In a thread of its own, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(
            asyncio.run, play_through(cluster, clock, bots, ledger, chance, count)
        ).result()

    # A win that a fault parted from its result is scored a few seconds later.
    eventually(lambda: not query(cluster.postgres.url, "SELECT 1 FROM scores_stalerows"), 30)
    records, logs = read_games(cluster.postgres.url)
    logged = Counter(
        (event.command_id, game) for game, log in logs.items() for event in log if event.command_id
    )
    assert not ledger.acknowledged.items() - logged.keys(), "an acknowledged command was lost"
    assert set(logged.values()) == {1}, "a command was applied twice"
    assert "unavailable" in ledger.refusals
    assert ledger.refusals.keys() <= {"stale", "unavailable", "paused", "game_over"}

    shown = {bot.game[0]: bot.devices[0].state for bot in bots}
    longest_charge = unranked = 0
    for game_id, number, started_at, status, moves, elapsed_ms, results in records:
        game = begin(deal(number), to_ms(started_at), Terms(), autoplay=True, practice="")
        for event in logs[game_id]:
            if isinstance(move := event.action, Moved):
                assert move.to in rules.options(game.position).legal[move.card]
            # The bots never idle, so any long charge between two events is an outage's.
            before, game = game, game.after(event)
            if before.version:
                charge = game.clock.elapsed(event.at) - before.clock.elapsed(before.changed_at)
                assert 0 <= charge <= 30_000, "\n".join(map(str, logs[game_id][: game.version]))
                longest_charge = max(longest_charge, charge)
        # A game whose time a clock step has made uncertain becomes practice.
        assert game.practice in ("", "clock")
        unranked += bool(game.practice)
        assert (game.status, results) == (status, status == "won" and not game.practice)
        if game.is_over:
            assert (game.step.moves, game.clock.banked) == (moves, elapsed_ms)
        if game_id in shown:
            assert game.position == position_of(shown[game_id])
    for server in cluster.servers:
        assert "Traceback" not in server.log, server.log[server.log.index("Traceback") :][:4000]
    print(
        f"\n{count} faults in {time.monotonic() - began:.0f} s: {len(records)} games, "
        f"{unranked} unranked, "
        f"{len(ledger.acknowledged)} commands acknowledged, refusals {dict(ledger.refusals)}, "
        f"longest charge {longest_charge} ms, longest waits for `unavailable` "
        f"{ {kind: round(max(waits), 1) for kind, waits in ledger.silences.items()} }"
    )
