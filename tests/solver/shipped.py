"""The files that the solver made for the game."""

import csv
from functools import reduce
from pathlib import Path

from games.engine.formats.notation import read_line
from games.engine.shared.rules.dealing import deal
from games.solver.core.lines import after
from games.solver.tools.data_files import read_entries

GAMES = Path(__file__).parents[2] / "games"
CATALOGUE = read_entries(GAMES / "deals/catalogue.csv")
FEWER_CELLS = read_entries(GAMES / "deals/fewer_cells.csv")


def read_rows(name):
    with (GAMES / name).open() as file:
        return [tuple(row) for row in csv.reader(file)]


PUZZLES_HEADER, *PUZZLES = read_rows("learning/puzzles.csv")


def read_puzzle(row):
    """Its position and its answer."""
    _, number, moves, lead_in, answer = row
    line = read_line(deal(int(number)), f"{lead_in} {answer}")
    assert line.autoplay
    return reduce(after, line.moves[: -int(moves)], deal(int(number))), line.moves[-int(moves) :]
