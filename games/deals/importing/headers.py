"""Finds a table's header, and tells it from the title or the comment of a list."""

import csv
import re
from collections.abc import Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from games.deals.importing.files import Unreadable
from games.engine.formats.lists import read_list

_DELIMITERS = ",;\t"
_LINES_SEARCHED = 50
_LONGEST_HEADER = 20_000
# In order of preference. Games is not one: in a table of scores it is a count.
_DEAL_TITLES = [
    re.compile(f"(?:ms|freecell)*{word}(?:no|num|number|id)?")
    for word in ("deals?", "game", "seed")
]

_DATE = r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]"
_NUMBERS = re.compile(rf"[\s#]*+(?!{_DATE})[0-9][\W0-9]*")
_ONE_CELL = re.compile(r'"[^"]*"|[#0-9.\'’\u00a0\u202f–-]*')
_SPACED_THOUSANDS = re.compile(r"[0-9]{1,3}(?: [0-9]{3})+")
_NUMBER_THEN_WORDS = re.compile(r"\s*+[0-9-]++[\s,;]++[^\W\d_]")
_COMMENT = re.compile(r"\s*#\s*[^\W\d_]")


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]

    @property
    def columns(self) -> list[str]:
        names = [re.sub(r"[\s#._:\ufeff-]", "", title.lower()) for title in self.titles]
        deal = next((each for each in _DEAL_TITLES if any(map(each.fullmatch, names))), None)
        names = ["deal" if deal and deal.fullmatch(name) else name for name in names]
        return ["note" if name == "notes" else name for name in names]


def find_header(lines: Sequence[str]) -> Header | None:
    if not (header := _last_before_rows(lines)):
        return None
    could_head_a_list = len(header.titles) == 1 or _COMMENT.match(lines[header.line - 1])
    for number, line in enumerate(lines[: header.line - 1], 1):
        if _names_deals(line) or _starts_with_number(line):
            if could_head_a_list:
                return None
            advice = "Move it below the header, or delete it."
            raise _unclear(number, line, f"could be a deal or a title. {advice}")
    return header if not could_head_a_list or _heads_a_table(header, lines) else None


def refuse_other_table(lines: Sequence[str]) -> None:
    """Read as a list, a table with no Deal column would give every number in it as a deal."""
    filled = (
        (number, line) for number, line in enumerate(lines[:_LINES_SEARCHED], 1) if line.strip()
    )
    for (number, line), (_, below) in pairwise(filled):
        if _names_deals(line) or _starts_with_number(line):
            return
        words = line.lower().split()
        if len(words) == len(below.split()) > 1 and words[0] in ("deal", "game"):
            raise _unclear(number, line, "could head a table. Put commas between its columns.")
        for titles, cells in zip(_rows(line), _rows(below), strict=True):
            widths = [len(list(filter(None, row))) for row in (titles, cells)]
            has_numbers = any(map(_NUMBERS.fullmatch, cells))
            if widths[0] == widths[1] > 1 and has_numbers and not _COMMENT.match(line):
                raise _unclear(number, line, "heads a table with no Deal column. Name one Deal.")


def _last_before_rows(lines: Sequence[str]) -> Header | None:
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


def _heads_a_table(header: Header, lines: Sequence[str]) -> bool:
    """For a line that could also be a title or a comment, the rows below decide."""
    written = lines[header.line - 1].strip()
    rows = enumerate(map(str.strip, islice(lines, header.line, None)), header.line + 1)
    wide = ((line, row) for line, row in rows if row != written and not _ONE_CELL.fullmatch(row))
    first, row = next(wide, (0, ""))
    if not first:
        return True
    if len(header.titles) > 1:
        if _names_deals(row):
            advice = "Delete its # if it is a header, or the whole line if not."
            raise _unclear(header.line, written, f"could be a header or a comment. {advice}")
        return True
    every_wide = chain([row], (each for _, each in wide))
    if "deals" not in written.lower() and all(map(_SPACED_THOUSANDS.fullmatch, every_wide)):
        raise _unclear(first, row, "can be read two ways. Write one deal a line, as plain digits.")
    return False


def _unclear(number: int, line: str, why: str) -> Unreadable:
    return Unreadable(f"Line {number}: “{line.strip()[:40]}” {why}")


def _rows(line: str) -> list[list[str]]:
    """The line's cells under each delimiter."""
    text = [line[:_LONGEST_HEADER]]
    return [next(csv.reader(text, delimiter=mark, skipinitialspace=True)) for mark in _DELIMITERS]


def _starts_with_number(line: str) -> bool:
    return any(_NUMBERS.fullmatch(row[0]) for row in _rows(line) if row)


def _names_deals(line: str) -> bool:
    """Whether the line looks like a list's. "10 best" and "617,Ann" may be a table's."""
    return any(listed.deals for listed in read_list([line])) and not _NUMBER_THEN_WORDS.match(line)
