"""Analyses and puzzles through the API, and the memory of a server that does everything at once."""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks import load
from benchmarks.figures import Row, seconds_of, spread, timed
from games.deals.importing import jobs
from games.deals.importing.orders import Order
from games.deals.importing.previews import make_plan
from games.engine.formats.notation import write_line
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import KNOWN_UNWINNABLE, deal
from games.solver.api import hint_line
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import write_long_game
from tests.harness.processes import descendants
from tests.harness.server import Server

MOVES = 100
# No search within a server's budget decides it.
HARDEST_DEAL = 1_084_536


def measure(quick: bool) -> Iterator[Row]:
    lines = [sloppy_line(2_500_000 + index) for index in range(40 if quick else 400)]
    with Server() as server:
        server.wait_for_solver()
        client = Client(server.url)
        analyses = [partial(client.post, "analyses/", moves=line) for line in lines]
        first = [seconds_of(analyse) for analyse in analyses]
        yield f"Analysis of a game of {MOVES} moves", spread(first, 95), "p95 500 ms"
        yield "The same again", spread([seconds_of(analyse) for analyse in analyses], 95), ""
        yield "The next puzzle, with its spares", timed(partial(client.get, "puzzles/")), ""
        yield "Starting a puzzle", timed(partial(client.new_game, puzzle=12)), ""
        yield from _after_a_quiet_spell(server)
        yield from _under_strain(server)


def sloppy_line(number: int) -> str:
    """A win by a player who makes moves at random until the game is long enough."""
    chance, position = random.Random(number), deal(number)
    moves: list[Move] = []
    line = load.line_of(number)
    while line:
        move, line = line[0], line[1:]
        if len(moves) + len(line) + 1 < MOVES and chance.random() < 0.3 + len(moves) / MOVES:
            legal = rules.options(position).legal
            slip = Move(card := chance.choice(sorted(legal)), chance.choice(legal[card]))
            if way_on := hint_line(rules.play(position, slip, True)[0], autoplay=True).moves:
                move, line = slip, way_on
        position, _ = rules.play(position, move, True)
        moves.append(move)
    return f"Deal {number}\n{write_line(deal(number), moves)}"


def _after_a_quiet_spell(server: Server) -> Iterator[Row]:
    client = Client(server.url)
    with client.sit(client.new_game(deal=4)) as socket:
        socket.do("hint")
        time.sleep(120)
        yield "Memory (PSS) two minutes after the last hint", f"{_megabytes(server)} MB", "150 MB"
    first = seconds_of(partial(client.send, client.new_game(deal=5), "hint"))
    yield "The first hint after that, with no table opened", f"{first * 1000:.0f} ms", "1 s"


def _under_strain(server: Server) -> Iterator[Row]:
    samples, done = [], threading.Event()

    def sample() -> None:
        while not done.wait(0.05):
            # A process may end between being listed and being read.
            with suppress(OSError):
                samples.append(_megabytes(server))

    threading.Thread(target=sample).start()
    try:
        statuses = _everything_at_once(server)
    finally:
        done.set()
    failed = sum(status >= 500 for status in statuses)
    yield (
        "Most memory (PSS), with the hardest hints, analyses and import, and 12 longest replays",
        f"{max(samples)} MB, {failed} failures",
        "512 MB, none",
    )


def _everything_at_once(server: Server) -> list[int]:
    player = make_player()
    client = Client(server.url, session_for(player))
    longest = write_long_game(player, 19_990)
    client.send(longest, "resign")
    hard = [HARDEST_DEAL, *sorted(KNOWN_UNWINNABLE)[:3]]
    (order := Order()).add(range(HARDEST_DEAL, HARDEST_DEAL + 3))
    jobs.accept(jobs.submit(make_plan(order), "the hardest", None))
    requests = [partial(client.request, "GET", f"games/{longest['id']}/replay/")] * 12
    for number in hard:
        hint = {"id": "hint", "version": 0, "type": "hint"}
        path = f"games/{client.new_game(deal=number)['id']}/commands/"
        requests.append(partial(client.request, "POST", path, hint))
        requests.append(
            partial(client.request, "POST", "analyses/", {"deal": number, "moves": "1a"})
        )
    with ThreadPoolExecutor(len(requests)) as threads:
        return [response.status_code for response in threads.map(lambda ask: ask(), requests)]


def _megabytes(server: Server) -> int:
    processes = {server.process.pid, *descendants(server.process.pid)}
    totals = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in processes]
    return sum(int(text.split("Pss:")[1].split()[0]) for text in totals) // 1024
