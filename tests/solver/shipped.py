"""The files that the solver made for the game."""

import csv
from functools import reduce
from pathlib import Path

from games.engine.formats.notation import read_line
from games.engine.shared.rules.dealing import deal
from games.solver.core.lines import after


def read_rows(name):
    with (Path(__file__).parents[2] / "games" / name).open() as file:
        return [tuple(row) for row in csv.reader(file)]


PUZZLES_HEADER, *PUZZLES = read_rows("learning/puzzles.csv")


def read_puzzle(row):
    """Its position and its answer."""
    _, number, moves, lead_in, answer = row
    line = read_line(deal(int(number)), f"{lead_in} {answer}")
    assert line.autoplay
    return reduce(after, line.moves[: -int(moves)], deal(int(number))), line.moves[-int(moves) :]
