"""The CSV files that the solver makes for the game."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias, TypeVar

from rich.console import Console
from rich.progress import track

Row: TypeAlias = tuple[str, ...]
# A row by the names of its columns.
Entry: TypeAlias = dict[str, str]
T = TypeVar("T")


def with_progress(items: Iterable[T], title: str, total: int) -> Iterable[T]:
    return track(items, title, total, console=Console(stderr=True))


def read_entries(path: Path) -> list[Entry]:
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


def write_rows(path: Path, header: Row, rows: list[Row]) -> None:
    """The old file stands until the new one is whole."""
    draft = path.with_suffix(".part")
    with draft.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
    draft.replace(path)
