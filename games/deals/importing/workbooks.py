"""Turns an .xlsx or .ods file into CSV text, in a child process.

A few compressed bytes can describe billions of cells, and the library aborts when memory runs out.
"""

import csv
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from games.deals.importing import unseen

ZIP_SIGNATURE = b"PK\x03\x04"

# What a host of 512 MB has left beside the server and the solver.
_MOST_MEMORY = 128 * 1024 * 1024
_MOST_SECONDS = 30
_MOST_CHARACTERS = 10 * 1024 * 1024


class Sheet(NamedTuple):
    text: str
    # Where the text differs from what a spreadsheet shows.
    remarks: list[str]


def read_sheets(content: bytes) -> dict[str, Sheet]:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=content,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise ValueError(
            "This is not an .xlsx or .ods file, or its sheets are too large. "
            "Save the sheet with the deals as “CSV UTF-8”."
        ) from error
    return {name: Sheet(*sheet) for name, sheet in pickle.loads(child.stdout).items()}


def _convert(content: bytes) -> dict[str, tuple[str, list[str]]]:
    remarks = unseen.remarks_by_sheet(content)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    room = _MOST_CHARACTERS
    for sheet in workbook.sheets_metadata:
        text = io.StringIO()
        writer = csv.writer(text)
        for cells in _rows(workbook.get_sheet_by_name(sheet.name)):
            while cells and not cells[-1]:
                cells.pop()
            if (room := room - writer.writerow(cells)) < 0:
                raise MemoryError
        if text.tell() and sheet.visible != SheetVisibleEnum.Visible:
            remarks[sheet.name].insert(0, "It is hidden, and was read too.")
        sheets[sheet.name] = text.getvalue(), remarks[sheet.name]
    return sheets


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """With the empty rows and columns at its start, so that a line's number is its row's."""
    if sheet.start:
        margin = [""] * sheet.start[1]
        yield from (margin + [_as_text(cell) for cell in row] for row in sheet.iter_rows())


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    # Other systems do not enforce this limit.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Not JSON, whose escapes could make the text six times as large.
    pickle.dump(_convert(sys.stdin.buffer.read()), sys.stdout.buffer)
