"""Par and puzzles: how good they are, and what they cost in CPU time."""

import csv
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.figures import Row
from benchmarks.solver import ROOT, run_program, time_each
from games.engine.shared.rules.dealing import deal
from games.solver import api, puzzles
from games.solver.core import starts
from games.solver.par import paths

# Neither the weights nor the widths were chosen on these.
FIRST_UNTUNED_DEAL = 600_001
MORE_EFFORT = 20


def measure(quick: bool) -> Iterator[Row]:
    api.warm_up()
    yield from _catalogue()
    yield from _cost(100 if quick else 2_000)
    yield from _against_more_effort(20 if quick else 1_000)
    yield from _mining(3 if quick else puzzles.PUZZLES_FOR_EACH)


def _catalogue() -> Iterator[Row]:
    with (ROOT / "games/deals/catalogue.csv").open() as file:
        pars = [int(row["par"]) for row in csv.DictReader(file) if row["par"]]
    figure = f"{np.mean(pars):.2f}, from {min(pars)} to {max(pars)}"
    yield "Mean par of the catalogue", figure, "≤ 33.6; goal 33.3"


def _cost(count: int) -> Iterator[Row]:
    _, times = time_each(api.appraise, map(deal, range(1, count + 1)))
    figure = f"mean {np.mean(times):.0f} ms, longest {max(times):.0f} ms"
    yield f"Rating and par, 1-{count:,}", figure, "mean ≤ 150 ms"


def _against_more_effort(count: int) -> Iterator[Row]:
    wider = api.PAR._replace(width=api.PAR.width * MORE_EFFORT)
    gaps = []
    for number in range(FIRST_UNTUNED_DEAL, FIRST_UNTUNED_DEAL + count):
        start = starts.from_position(deal(number))
        best = paths.short_path(start, wider, api.INTERACTIVE_BUDGET * MORE_EFFORT)
        gaps.append(len(api.par_line(deal(number)).moves) - len(best.path))
    what = f"Par above a search with {MORE_EFFORT} times the budget, {count:,} deals"
    yield what, f"mean {np.mean(gaps):.2f}, most {max(gaps)}", "never over 3"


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
