"""What an import's par and a puzzle cost in CPU time."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figures import Row
from benchmarks.solver import run_program, time_each
from games.engine.shared.rules.dealing import deal
from games.solver import api, puzzles


def measure(quick: bool) -> Iterator[Row]:
    api.warm_up()
    yield from _cost(100 if quick else 2_000)
    yield from _mining(3 if quick else puzzles.PUZZLES_FOR_EACH)


def _cost(count: int) -> Iterator[Row]:
    _, times = time_each(api.appraise, map(deal, range(1, count + 1)))
    figure = f"mean {np.mean(times):.0f} ms, longest {max(times):.0f} ms"
    yield f"Rating and par, 1-{count:,}", figure, "mean ≤ 26 ms"


def _mining(each: int) -> Iterator[Row]:
    puzzles.puzzle_from(puzzles.FIRST_DEAL, [puzzles.LENGTHS[-1]])
    began = time.process_time()
    count = len(list(puzzles.mine(each)))
    seconds = time.process_time() - began
    yield f"Mining {count:,} puzzles", f"{1000 * seconds / count:.0f} ms each", ""
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "puzzles.csv"))
        _, seconds = run_program([sys.executable, "-m", puzzles.__name__, file, f"--each={each}"])
    yield "The same by `python -m games.solver.puzzles`", f"{seconds:.1f} s in all", ""
