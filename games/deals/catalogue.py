"""Loads the rated deals that ship with the package."""

import csv
import random
from functools import cache
from pathlib import Path

from django.db import transaction

from games.deals.models import DRAW_RANGE, Deal
from games.runtime.database.sql import insert_rows
from games.solver.results import is_typical

CATALOGUE = Path(__file__).with_name("catalogue.csv")
_COLUMNS = ("number", "verdict", "rating", "par", "level", "status", "shipped", "draw")
_BATCH = 1000


def load_catalogue() -> int:
    """Add the shipped deals that are missing, and count them. An admin's changes stand."""
    entries = _entries()
    missing = len(entries) - Deal.objects.filter(shipped=True, number__lte=len(entries)).count()
    if missing <= 0:
        return 0
    rows = [_row(*entry) for entry in entries]
    keep = "ON CONFLICT (number) DO UPDATE SET shipped = excluded.shipped"
    with transaction.atomic():
        for start in range(0, len(rows), _BATCH):
            insert_rows(Deal, _COLUMNS, rows[start : start + _BATCH], keep)
    return missing


def shipped_par(number: int) -> int | None:
    return _pars()[number - 1] if number <= len(_pars()) else None


@cache
def _pars() -> list[int | None]:
    return [int(par) if par else None for *_, par in _entries()]


def _entries() -> list[list[str]]:
    with CATALOGUE.open(encoding="utf-8", newline="") as file:
        return [row[:4] for row in csv.reader(file)][1:]


def _row(number: str, rating: str, level: str, par: str) -> tuple[object, ...]:
    draw = random.randrange(DRAW_RANGE)
    if not rating:
        return int(number), "unwinnable", None, None, "", "reserve", True, draw
    status = "rotation" if is_typical(int(rating)) else "reserve"
    return int(number), "winnable", int(rating), int(par), level, status, True, draw
