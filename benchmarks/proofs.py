"""Proving a deal's shortest win, beside the exhaustive search of an earlier release. CPU time."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.figures import Row
from benchmarks.solver import ROOT, time_each
from games.engine.shared.rules.dealing import deal
from games.solver import api
from games.solver.tools.data_files import read_entries

# Nothing was tuned on these.
FIRST_DEAL = 800_001
PEER = "530bd53"
# About 3 GB.
PEER_NODES = 20_000_000
_PEER_PROGRAM = f"""
import json, sys, time
from games.solver import paths, starts
paths.path_within(starts.from_deals([1]), 1, 100)
for number, moves in json.load(sys.stdin):
    began = time.process_time()
    found = paths.path_within(starts.from_deals([number]), moves, {PEER_NODES})
    print(found.verdict, 1000 * (time.process_time() - began))
"""


def measure(quick: bool) -> Iterator[Row]:
    api.warm_up()
    yield from _shipped()
    yield from _whole(4, 200 if quick else 2_000)
    for cells in (3, 2, 1):
        yield from _whole(cells, 30 if quick else 300)
    yield from _beside_peer(15 if quick else 120)


def _shipped() -> Iterator[Row]:
    entries = [
        entry
        for name in ("catalogue", "fewer_cells")
        for entry in read_entries(ROOT / f"games/deals/{name}.csv")
        if entry["par"]
    ]
    for cells in "4321":
        level = [entry for entry in entries if entry.get("cells", "4") == cells]
        pars = [int(entry["par"]) for entry in level]
        proved = sum(entry["proved"] == "yes" for entry in level)
        figure = (
            f"{proved:,} of {len(level):,} proved; "
            f"mean {np.mean(pars):.2f}, from {min(pars)} to {max(pars)}"
        )
        yield f"Shipped pars, cells: {cells}", figure, "≥ 75%; ≤ 33.3" if cells == "4" else ""


def _whole(cells: int, count: int) -> Iterator[Row]:
    """All that `freecell solve --shortest` does for a deal: the beams, the proof and the replay."""
    numbers = range(FIRST_DEAL, FIRST_DEAL + 10 * count)
    verdicts = zip(numbers, api.deal_verdicts(numbers, cells=cells), strict=True)
    deals = [deal(number, cells) for number, verdict in verdicts if verdict == "winnable"][:count]
    found, times = time_each(partial(api.shortest_line, budget=api.DEFAULT_PROOF), deals)
    figure = (
        f"median {np.median(times):.0f} ms, longest {max(times):,.0f} ms; "
        f"{sum(each.proved for each in found)} proved"
    )
    target = "median ≤ 500 ms" if cells == 4 else ""
    yield f"Shortest line of {len(deals):,} deals, cells: {cells}", figure, target


def _beside_peer(count: int) -> Iterator[Row]:
    """Each looks for a win one move shorter than the best known."""
    asked = [
        (number, len(api.shortest_line(deal(number), api.DEFAULT_PROOF).moves) - 1)
        for number in range(FIRST_DEAL, FIRST_DEAL + count)
    ]
    found, times = time_each(
        lambda each: api.line_within(deal(each[0]), each[1], api.DEFAULT_PROOF), asked
    )
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", PEER, "games"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        output = subprocess.check_output(
            [sys.executable, "-c", _PEER_PROGRAM], input=json.dumps(asked), text=True, cwd=folder
        )
    verdicts, peer_times = zip(*map(str.split, output.splitlines()), strict=True)
    ours = [each.verdict for each in found]
    figure = (
        f"median {np.median(times):.0f} ms, {ours.count('unwinnable')} proved; "
        f"{PEER}: {np.median(list(map(float, peer_times))):,.0f} ms, "
        f"{verdicts.count('unwinnable')} proved"
    )
    yield f"The proof alone, {count} deals", figure, ""
    pairs = zip(ours, verdicts, strict=True)
    differing = sum({*pair} == {"winnable", "unwinnable"} for pair in pairs)
    yield f"Proofs that {PEER} refutes", str(differing), "0"
