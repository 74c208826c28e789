"""Measures the solver beside Debian's fc-solve.

Times are CPU time on one core, so that other work on the machine disturbs them less.
"""

import csv
import random
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.figures import Row
from games.engine.formats.layouts import write_layout
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import KNOWN_UNWINNABLE, deal
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.tools.batch import Request, answer_deals

ROOT = Path(__file__).parents[1]
FEWEST_CELLS = ROOT.parent / "shared/data/fewest-free-cells.tsv"
HAS_PEER = bool(shutil.which("fc-solve"))

Result = TypeVar("Result")


def measure(quick: bool) -> Iterator[Row]:
    api.warm_up()
    positions = _mid_game_positions(1_000 if quick else 10_000)
    yield from _speed(16_000 if quick else 32_000)
    for cells in (3, 2):
        yield from _speed_with_fewer_cells(cells, 200 if quick else 2_000)
    if not quick:
        yield from _first_million()
    yield from _mid_game(positions)
    yield from _against_exhaustive_scan(positions[: 100 if quick else 2_000])
    yield from _against_fewest_cells(200 if quick else 16_000)
    yield from _short_lines(30 if quick else 500)
    yield from _hints(positions[: 200 if quick else 2_000])


def _speed(count: int) -> Iterator[Row]:
    # In turns, so that a busy spell on the machine falls on both.
    ours = peers = 0.0
    for first in range(1, count, 4_000):
        ours += time_each(api.deal_verdicts, [range(first, first + 4_000)])[1][0] / 1000
        if HAS_PEER:
            command = f"freecell-solver-range-parallel-solve {first} {first + 3_999} 4000 -l lg"
            peers += run_program(command.split())[1]
    figure = f"{count / ours:,.0f}"
    if HAS_PEER:
        figure += f", {peers / ours:.2f}× fc-solve's {count / peers:,.0f}"
    yield f"Deals a second, 1-{count:,}", figure, "> 3.7× fc-solve -l lg"


def _speed_with_fewer_cells(cells: int, count: int) -> Iterator[Row]:
    """fc-solve's preset does not prove its losses, so it has less to do."""
    numbers = range(1, count + 1)
    (verdicts,), (ms,) = time_each(partial(api.deal_verdicts, cells=cells), [numbers])
    figure = f"{1000 * count / ms:,.0f}, with {verdicts.count('winnable'):,} won"
    figure += f" and {verdicts.count('unknown')} unknown"
    if HAS_PEER:
        command = f"freecell-solver-range-parallel-solve 1 {count} {count} --freecells-num {cells}"
        # With no limit, one deal with two cells takes it over 6 GB.
        output, seconds = run_program([*command.split(), "-l", "lg", "-mi", "600000"])
        won = count - output.count("Unsolved") - output.count("Intractable")
        figure += f"; fc-solve -l lg {count / seconds:,.0f}, with {won:,} won"
    yield f"Deals a second with {cells} cells, 1-{count:,}", figure, ""


def _first_million() -> Iterator[Row]:
    began = time.process_time()
    chunks = answer_deals([range(1, 1_000_001)], Request(verdicts_only=True), jobs=1)
    others = {each.deal: each.result for chunk in chunks for each in chunk if each[1] != "winnable"}
    exact = others == dict.fromkeys(KNOWN_UNWINNABLE, "unwinnable")
    figure = "all decided, the known eight unwinnable" if exact else f"not winnable: {others}"
    seconds = time.process_time() - began
    yield "Deals 1-1,000,000", f"{figure}, in {seconds:.0f} s", "all decided, eight unwinnable"


def _mid_game(positions: list[Position]) -> Iterator[Row]:
    verdicts, times = time_each(api.verdict, positions)
    what = f"Verdict on {len(positions):,} mid-game positions, {verdicts.count('unwinnable')} lost"
    yield what, _spread(times), "p99 < 2 ms"
    in_time = [each != "unknown" and ms <= 50 for each, ms in zip(verdicts, times, strict=True)]
    yield "Of those, decided within 50 ms", f"{np.mean(in_time):.2%}", "≥ 99.9%"


def _against_exhaustive_scan(positions: list[Position]) -> Iterator[Row]:
    if not HAS_PEER:
        return
    command = ["fc-solve", "--method", "soft-dfs", "-to", "01ABCDE", "-m", "-mi", "200000", "-sel"]
    endings = {"This game is solveable": "winnable", "I could not solve": "unwinnable"}
    pairs = []
    for position in positions:
        output, _ = run_program(command, write_layout(position))
        pairs += [(api.verdict(position), endings[text]) for text in endings if text in output]
    lost = sum(theirs == "unwinnable" for _, theirs in pairs)
    differing = sum(ours != theirs for ours, theirs in pairs)
    what = "Verdicts unlike fc-solve's exhaustive scan"
    yield what, f"{differing} of {len(pairs):,} ({lost} lost)", "0"


def _against_fewest_cells(count: int) -> Iterator[Row]:
    """Each deal must be won with its published number of cells, and lost with one fewer."""
    if not FEWEST_CELLS.exists():
        return
    with FEWEST_CELLS.open() as file:
        rows = list(csv.reader(file, delimiter="\t"))[1 : count + 1]
    pairs = []
    for cells in range(5):
        for fewest, expected in ((cells, "winnable"), (cells + 1, "unwinnable")):
            numbers = [int(number) for number, published in rows if int(published) == fewest]
            pairs += [(ours, expected) for ours in api.deal_verdicts(numbers, cells=cells)]
    unknown = sum(ours == "unknown" for ours, _ in pairs)
    wrong = sum(ours not in (published, "unknown") for ours, published in pairs)
    what = f"Verdicts unlike the published fewest free cells, 1-{count:,}"
    yield what, f"{wrong} of {len(pairs):,}, and {unknown} unknown", "0"


def _short_lines(count: int) -> Iterator[Row]:
    """Length counts a run as one move, and every card that goes home as one."""
    deals = [deal(number) for number in range(1, count + 1)]
    solutions, times = time_each(api.solve_without_autoplay, deals)
    lengths = [len(moves) for _, moves in solutions]
    figure = f"{np.mean(lengths):.2f} in {np.mean(times):.0f} ms (max {max(times):.0f} ms)"
    if HAS_PEER:
        runs = [run_program(["fc-solve", "-l", "ve", "-m"], write_layout(each)) for each in deals]
        length = np.mean([output.count("\nMove ") for output, _ in runs])
        figure += f"; fc-solve {length:.1f} in {1000 * np.mean([run[1] for run in runs]):.0f} ms"
    yield f"Mean line without autoplay, 1-{count}", figure, "≤ 78.5 within 50 ms, on 1-500"


def _hints(positions: list[Position]) -> Iterator[Row]:
    _, times = time_each(partial(api.hint_line, autoplay=True), positions)
    yield f"Hint line for {len(positions):,} mid-game positions", _spread(times), "p99 ≤ 35 ms"
    began = time.perf_counter()
    run_program([sys.executable, "-c", "from games.solver import api; api.warm_up()"])
    yield (
        "Solver start-up once compiled, wall time",
        f"{time.perf_counter() - began:.2f} s",
        "≤ 1 s",
    )


def _mid_game_positions(count: int) -> list[Position]:
    """From each deal, some of a winning line and then up to six random moves, as slips."""
    chance = random.Random(1)
    positions = []
    for number in range(1, count + 1):
        position = deal(number)
        line = api.solve(position).moves
        for move in line[: chance.randrange(len(line) * 2 // 3)]:
            position, _ = rules.play(position, move, autoplay=True)
        for _ in range(chance.randrange(7)):
            legal = rules.options(position).legal
            if moves := [Move(card, pile) for card, piles in legal.items() for pile in piles]:
                position, _ = rules.play(position, chance.choice(moves), autoplay=True)
        positions.append(position)
    return positions


def time_each(
    function: Callable[..., Result], arguments: Iterable[object]
) -> tuple[list[Result], list[float]]:
    """The result for each argument, and the milliseconds that it took."""
    results, times = [], []
    for argument in arguments:
        began = time.thread_time()
        results.append(function(argument))
        times.append(1000 * (time.thread_time() - began))
    return results, times


def _spread(times: list[float]) -> str:
    median, p99, longest = np.percentile(times, [50, 99, 100])
    return f"median {median:.2f}, p99 {p99:.2f}, max {longest:.0f} ms"


def run_program(command: list[str], text: str = "") -> tuple[str, float]:
    """What a program prints, and its CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, input=text, capture_output=True, text=True, cwd=ROOT)
    return done.stdout, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
