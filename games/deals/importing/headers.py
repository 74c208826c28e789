"""Finds a table's header, and tells it from the title or the comment of a list."""

import csv
import re
from typing import NamedTuple

from games.deals.importing import lists
from games.deals.importing.orders import Unreadable
from games.deals.pacing import giving_way

_DELIMITERS = ",;\t"
_LINES_SEARCHED = 50
_LONGEST_HEADER = 20_000
_ALIASES = dict.fromkeys(("deals", "dealno", "dealnumber", "dealid"), "deal") | {"notes": "note"}

_DATE = r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]"
_NUMBERS = re.compile(rf"[\s#]*+(?!{_DATE})[0-9][\W0-9]*")
_ONE_CELL = re.compile(r'"[^"]*"|[#0-9.\'’\u00a0\u202f–-]*')
_SPACED_THOUSANDS = re.compile(r"[0-9]{1,3}(?: [0-9]{3})+")
_COMMENT = re.compile(r"\s*#\s*[^\W\d_]")


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]

    @property
    def columns(self) -> list[str]:
        return [_column_name(title) for title in self.titles]


def find_header(lines: list[str]) -> Header | None:
    if not (header := _last_before_rows(lines)):
        return None
    could_head_a_list = len(header.titles) == 1 or _COMMENT.match(lines[header.line - 1])
    for number, line in enumerate(lines[: header.line - 1], 1):
        if lists.names_deals(line) or any(_NUMBERS.fullmatch(row[0]) for row in _rows(line) if row):
            if could_head_a_list:
                return None
            advice = "Move it below the header, or delete it."
            raise _unclear(number, line, f"could be a deal or a title. {advice}")
    return header if not could_head_a_list or _heads_a_table(header, lines) else None


def _last_before_rows(lines: list[str]) -> Header | None:
    """A title may name a Deal column too."""
    found = None
    for number, line in enumerate(lines[:_LINES_SEARCHED], 1):
        rows = _rows(line)
        if found and any(_NUMBERS.fullmatch(cell) for row in rows for cell in row):
            break
        readings = [Header(number, *split) for split in zip(_DELIMITERS, rows, strict=True)]
        headers = [reading for reading in readings if "deal" in reading.columns]
        found = max(headers, key=lambda header: len(header.titles), default=found)
    return found


def _heads_a_table(header: Header, lines: list[str]) -> bool:
    """For a line that could also be a title or a comment, the rows below decide."""
    written = lines[header.line - 1].strip()
    rows = enumerate(map(str.strip, giving_way(lines[header.line :])), header.line + 1)
    wide = {number: row for number, row in rows if row != written and not _ONE_CELL.fullmatch(row)}
    if not wide:
        return True
    first, row = next(iter(wide.items()))
    if len(header.titles) > 1:
        if lists.names_deals(row):
            advice = "Delete its # if it is a header, or the whole line if not."
            raise _unclear(header.line, written, f"could be a header or a comment. {advice}")
        return True
    if "deals" not in written.lower() and all(map(_SPACED_THOUSANDS.fullmatch, wide.values())):
        raise _unclear(first, row, "can be read two ways. Write one deal a line, as plain digits.")
    return False


def _unclear(number: int, line: str, why: str) -> Unreadable:
    return Unreadable(f"Line {number}: “{line.strip()[:40]}” {why}")


def _rows(line: str) -> list[list[str]]:
    """The line's cells under each delimiter."""
    text = [line[:_LONGEST_HEADER]]
    return [next(csv.reader(text, delimiter=mark, skipinitialspace=True)) for mark in _DELIMITERS]


def _column_name(title: str) -> str:
    name = re.sub(r"[\s#._:\ufeff-]", "", title.lower())
    return _ALIASES.get(name, name)
