"""Writes the catalogue that ships with the game: python -m games.solver.catalogue FILE"""

import argparse
import csv
from pathlib import Path

from rich.console import Console
from rich.progress import track

from games.engine.rules.dealing import deal
from games.solver.api import appraise
from games.solver.results import level_of

HEADER = ("deal", "rating", "level", "par")
SHIPPED_DEALS = 32_000


def catalogue_row(number: int) -> tuple[str, ...]:
    _, rating, par, _ = appraise(deal(number))
    if rating is None:
        return str(number), "", "", ""
    return str(number), str(rating), level_of(rating), str(par)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate the first deals and write them as CSV.")
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    numbers = track(range(1, SHIPPED_DEALS + 1), "Rating", console=Console(stderr=True))
    rows = [catalogue_row(number) for number in numbers]
    with arguments.file.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([HEADER, *rows])


if __name__ == "__main__":
    main()
