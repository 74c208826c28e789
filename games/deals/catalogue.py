"""The deals that ship with the package. Their lines take megabytes, so the files are streamed."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from django.db import transaction

from games.deals.models import DRAW_RANGE, LEVEL_WITH_CELLS, Deal, Par
from games.deals.pacing import chunks
from games.engine.shared.rules.position import STANDARD_CELLS
from games.runtime.database.sql import insert_rows
from games.solver.results import is_typical

# Deals from 1 up, with four cells.
CATALOGUE = Path(__file__).with_name("catalogue.csv")
FEWER_CELLS = Path(__file__).with_name("fewer_cells.csv")
# The last so many of each level with fewer cells are never dealt as ranked. Devices take them to
# play offline.
IN_RESERVE = 75

_COLUMNS = ("number", "verdict", "rating", "level", "status", *Par._fields, "shipped", "draw")
_BATCH = 1000


def load_catalogue() -> int:
    """Add the shipped deals that are missing, and count them. An admin's changes stand."""
    return _load_fewer_cells() + _load_four_cells()


def shipped_pars(cells_of: Mapping[int, int]) -> dict[int, Par]:
    """For those of these deals that ship, winnable, with the given number of cells."""
    return {
        number: _par(entry)
        for file in (CATALOGUE, FEWER_CELLS)
        for entry in _entries(file, only=cells_of)
        if entry["par"]
        if cells_of[number := int(entry["deal"])] == int(entry.get("cells", STANDARD_CELLS))
    }


def _load_four_cells() -> int:
    with CATALOGUE.open("rb") as file:
        last = sum(1 for _ in file) - 1
    missing = last - Deal.objects.filter(shipped=True, number__lte=last).count()
    if missing:
        _insert(map(_rated_row, _entries(CATALOGUE)), "DO UPDATE SET shipped = excluded.shipped")
    return missing


def _load_fewer_cells() -> int:
    """A number that an admin added stays theirs, with its four cells."""
    by_cells = defaultdict(list)
    for entry in _entries(FEWER_CELLS):
        by_cells[entry["cells"]].append(int(entry["deal"]))
    missing, reserve = set(), set()
    for numbers in by_cells.values():
        present = Deal.objects.filter(pk__range=(numbers[0], numbers[-1]))
        missing |= set(numbers).difference(present.values_list("pk", flat=True))
        reserve |= set(numbers[-IN_RESERVE:])
    if missing:
        entries = _entries(FEWER_CELLS, only=missing)
        _insert((_fewer_cells_row(entry, reserve) for entry in entries), "DO NOTHING")
    return len(missing)


def _entries(path: Path, only: Iterable[int] | None = None) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        header = next(csv.reader(file))
        lines: Iterable[str] = file
        if only is not None:
            # Parsing the other lines would take ten times as long.
            wanted = set(map(str, only))
            lines = (line for line in file if line[: line.find(",")] in wanted)
        yield from csv.DictReader(lines, header)


def _par(entry: dict[str, str]) -> Par:
    return Par(int(entry["par"]), entry["proved"] == "yes", entry["line"])


def _rated_row(entry: dict[str, str]) -> tuple[object, ...]:
    if not entry["rating"]:
        return int(entry["deal"]), "unwinnable", None, "", "reserve", None, False, ""
    rating = int(entry["rating"])
    status = "rotation" if is_typical(rating) else "reserve"
    return int(entry["deal"]), "winnable", rating, entry["level"], status, *_par(entry)


def _fewer_cells_row(entry: dict[str, str], reserve: set[int]) -> tuple[object, ...]:
    number, level = int(entry["deal"]), LEVEL_WITH_CELLS[int(entry["cells"])]
    status = "reserve" if number in reserve else "rotation"
    return number, "winnable", None, level.value, status, *_par(entry)


def _insert(rows: Iterable[tuple[object, ...]], on_conflict: str) -> None:
    whole = ((*row, True, random.randrange(DRAW_RANGE)) for row in rows)
    with transaction.atomic():
        for part in chunks(whole, _BATCH):
            insert_rows(Deal, _COLUMNS, part, f"ON CONFLICT (number) {on_conflict}")
