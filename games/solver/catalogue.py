"""Writes the deals that ship with the game: python -m games.solver.catalogue FILE

FILE gets the rated catalogue, and `fewer_cells.csv` beside it gets the deals for fewer free cells.
"""

import argparse
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path

from games.engine.shared.rules.dealing import deal
from games.solver import api
from games.solver.results import level_of
from games.solver.tools.data_files import Row, with_progress, write_rows

HEADER = ("deal", "rating", "level", "par")
SHIPPED_DEALS = 32_000

FEWER_CELLS_FILE = "fewer_cells.csv"
FEWER_CELLS_HEADER = ("deal", "cells", "par")
# By the number of cells. They lie past the first million, which a site may well import.
FIRST_DEAL_WITH = {3: 1_300_001, 2: 1_200_001, 1: 1_100_001}
# A thousand to deal for a rank, and the rest for devices to play offline.
DEALS_FOR_EACH = 1_075


def catalogue_row(number: int) -> Row:
    _, rating, par, *_ = api.appraise(deal(number))
    if rating is None:
        return str(number), "", "", ""
    return str(number), str(rating), level_of(rating), str(par)


def fewer_cells_rows(cells: int) -> Iterator[Row]:
    """Endless. It leaves out deals that a server's search cannot win, so that hints always work."""
    for number in count(FIRST_DEAL_WITH[cells]):
        position = api.with_cells(deal(number), cells)
        if api.verdict(position) == "winnable":
            yield str(number), str(cells), str(len(api.par_line(position).moves))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate the shipped deals and write them as CSV.")
    parser.add_argument("file", type=Path)
    file = parser.parse_args().file
    rows = map(catalogue_row, range(1, SHIPPED_DEALS + 1))
    write_rows(file, HEADER, with_progress(rows, "Four cells", SHIPPED_DEALS))
    levels = (islice(fewer_cells_rows(cells), DEALS_FOR_EACH) for cells in FIRST_DEAL_WITH)
    total = DEALS_FOR_EACH * len(FIRST_DEAL_WITH)
    fewer = with_progress(chain.from_iterable(levels), "Fewer cells", total)
    write_rows(file.with_name(FEWER_CELLS_FILE), FEWER_CELLS_HEADER, fewer)


if __name__ == "__main__":
    main()
