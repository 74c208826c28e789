"""Makes the deals that ship with the game: python -m games.solver.catalogue FILE

FILE gets the rated catalogue, and `fewer_cells.csv` beside it gets the deals for fewer free cells.
Work is saved as it goes. A second run carries on, and a larger budget proves more of the pars.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path

from games.engine.formats.notation import write_line
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import STANDARD_CELLS
from games.solver import api
from games.solver.results import level_of
from games.solver.tools.data_files import Entry, read_entries, with_progress, write_rows
from games.solver.tools.workers import in_order, processes

# `budget` is the largest, in millions of positions, that has failed to prove the par.
_PAR_COLUMNS = ("par", "proved", "budget", "line")
HEADER = ("deal", "rating", "level", *_PAR_COLUMNS)
SHIPPED_DEALS = 32_000
BUDGET = 60

FEWER_CELLS_FILE = "fewer_cells.csv"
FEWER_CELLS_HEADER = ("deal", "cells", *_PAR_COLUMNS)
# By the number of cells. They lie past the first million, which a site may well import.
FIRST_DEAL_WITH = {3: 1_300_001, 2: 1_200_001, 1: 1_100_001}
# A thousand to deal for a rank, and the rest for devices to play offline.
DEALS_FOR_EACH = 1_075

_SECONDS_BETWEEN_SAVES = 60
# A hard deal takes as long as hundreds of others, which must not wait for it.
_QUEUED_A_JOB = 500


def searched(entry: Entry, budget: int) -> Entry:
    """With its par, which is never longer than the one it had."""
    position = deal(int(entry["deal"]), int(entry.get("cells", STANDARD_CELLS)))
    verdict, moves, proved = api.shortest_line(position, budget * api.MILLION)
    if verdict == "unknown":
        raise RuntimeError(f"Deal {entry['deal']} is undecided.")
    if verdict == "unwinnable":
        return entry | {"proved": ""}
    entry = entry | {"proved": "yes" if proved else "no", "budget": "" if proved else str(budget)}
    if "cells" not in entry:
        entry |= {"rating": str(rating := api.rate(position)), "level": level_of(rating)}
    if entry.get("line") and int(entry["par"]) <= len(moves):
        if proved and int(entry["par"]) < len(moves):
            raise RuntimeError(f"The stored line of deal {entry['deal']} refutes a proof.")
        return entry
    return entry | {"par": str(len(moves)), "line": write_line(position, moves)}


def fewer_cells_deals(cells: int, first: int) -> Iterator[Entry]:
    """Endless. It leaves out deals that a server's search cannot win, so that hints always work."""
    for number in count(first):
        if api.verdict(deal(number, cells)) == "winnable":
            yield {"deal": str(number), "cells": str(cells)}


def complete(
    file: Path, header: tuple[str, ...], entries: Iterable[Entry], budget: int, jobs: int
) -> None:
    """Search the entries that this budget may improve, and write all that have been searched."""
    by_deal = {entry["deal"]: entry for entry in entries}
    waiting = [
        entry
        for entry in by_deal.values()
        if entry.get("proved", "no") == "no" and int(entry.get("budget") or 0) < budget
    ]

    def save() -> None:
        made = (entry for entry in by_deal.values() if "proved" in entry)
        write_rows(file, header, [tuple(entry.get(key, "") for key in header) for entry in made])

    search = partial(searched, budget=budget)
    done = in_order(processes(jobs), search, waiting, _QUEUED_A_JOB * jobs)
    saved_at = time.monotonic()
    try:
        for entry in with_progress(done, file.name, len(waiting)):
            by_deal[entry["deal"]] = entry
            if time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                save()
                saved_at = time.monotonic()
    finally:
        save()


def _four_cells(known: list[Entry]) -> list[Entry]:
    return known + [{"deal": str(each)} for each in range(len(known) + 1, SHIPPED_DEALS + 1)]


def _fewer_cells(known: list[Entry]) -> Iterator[Entry]:
    for cells, first in FIRST_DEAL_WITH.items():
        level = [entry for entry in known if entry["cells"] == str(cells)]
        others = fewer_cells_deals(cells, int(level[-1]["deal"]) + 1 if level else first)
        yield from level
        yield from islice(others, DEALS_FOR_EACH - len(level))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate the shipped deals and prove their pars.")
    add = parser.add_argument
    add("file", type=Path)
    add("--budget", type=int, default=BUDGET, help="millions of positions a proof, at 26 MB each")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="cores to use")
    arguments = parser.parse_args()
    file, effort = arguments.file, (arguments.budget, arguments.jobs)
    fewer = file.with_name(FEWER_CELLS_FILE)
    api.warm_up()
    try:
        complete(file, HEADER, _four_cells(read_entries(file)), *effort)
        complete(fewer, FEWER_CELLS_HEADER, _fewer_cells(read_entries(fewer)), *effort)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
