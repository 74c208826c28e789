"""Loads the deals that ship for three, two and one free cells."""

import csv
from collections import defaultdict
from pathlib import Path

from games.deals.models import LEVEL_WITH_CELLS, Deal

FEWER_CELLS = Path(__file__).with_name("fewer_cells.csv")
# The last so many of each level are never dealt as ranked. Devices take them to play offline.
IN_RESERVE = 75


def load_fewer_cells() -> int:
    """Add those that are missing, and count them. A number that an admin added stays theirs."""
    by_cells = defaultdict(list)
    with FEWER_CELLS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            by_cells[int(row["cells"])].append((int(row["deal"]), int(row["par"])))
    missing = []
    for cells, deals in by_cells.items():
        numbers = [number for number, _ in deals]
        present = set(Deal.objects.filter(pk__in=numbers).values_list("pk", flat=True))
        reserve = set(numbers[-IN_RESERVE:])
        missing += [
            Deal(
                number=number,
                verdict=Deal.Verdict.WINNABLE,
                par=par,
                level=LEVEL_WITH_CELLS[cells],
                status=Deal.Status.RESERVE if number in reserve else Deal.Status.ROTATION,
                shipped=True,
            )
            for number, par in deals
            if number not in present
        ]
    return len(Deal.objects.bulk_create(missing, batch_size=500))
