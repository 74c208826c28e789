"""Writing the CSV files that the solver makes for the game."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias, TypeVar

from rich.console import Console
from rich.progress import track

Row: TypeAlias = tuple[str, ...]
T = TypeVar("T")


def with_progress(items: Iterable[T], title: str, total: int) -> list[T]:
    return list(track(items, title, total, console=Console(stderr=True)))


def write_rows(path: Path, header: Row, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
