"""A spreadsheet's CSV, with a Deal column."""

import csv
import re
from typing import NamedTuple

from games.deals import spreadsheets
from games.deals.importing.orders import Details, Order, Unreadable
from games.deals.models import LONGEST_NAME, LONGEST_NOTE, Deal, Level
from games.deals.pacing import giving_way
from games.engine.numbers import parse_range

_DELIMITERS = ",;\t"
_LINES_SEARCHED = 50
_LONGEST_HEADER = 20_000
_ALIASES = dict.fromkeys(("deals", "dealno", "dealnumber", "dealid"), "deal") | {"notes": "note"}
_READ = ("deal", "layout", "name", "note")
_EXPORTED = [name.lower() for name in spreadsheets.HEADER]
_NUMBERS = re.compile(r"[\s#]*[0-9][\W0-9]*")
_ONE_CELL = re.compile(r'"[^"]*"|[#0-9.\'’\u00a0\u202f–-]*')

# Numbers as a spreadsheet formats them: 617.0 and 11,982.
_ZERO_DECIMALS = re.compile(r"([.,])0{1,2}\Z")
_GROUPED = re.compile(r"[0-9]{1,3}([,.'’\s])[0-9]{3}(?:\1[0-9]{3})*")
_THOUSANDS_OR_DECIMALS = re.compile(r"[0-9]{1,3}[.,]000")


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]

    @property
    def columns(self) -> list[str]:
        return [_column_name(title) for title in self.titles]


def find_header(lines: list[str]) -> Header | None:
    """The last line to name a Deal column before the deals begin, since a title may do so too."""
    found = None
    for number, line in enumerate(lines[:_LINES_SEARCHED], 1):
        readings = [Header(number, mark, _split(line, mark)) for mark in _DELIMITERS]
        headers = [reading for reading in readings if "deal" in reading.columns]
        # A title may hold a year, though not as its first cell.
        cells = (cell for each in readings for cell in each.titles[: None if found else 1])
        if any(map(_NUMBERS.fullmatch, cells)):
            break
        found = max(headers, key=lambda header: len(header.titles), default=found)
    # Without a separator, "Deal" may as well be the title of a list or of a board.
    if found and len(found.titles) == 1:
        rows = {line.strip() for line in lines[found.line :]} - {found.titles[0].strip()}
        return found if all(map(_ONE_CELL.fullmatch, giving_way(rows))) else None
    return found


def read_table(lines: list[str], header: Header, order: Order) -> None:
    columns = header.columns
    # In anyone else's table, Level and Status could mean anything.
    is_export = set(_EXPORTED) <= set(columns)
    used = _EXPORTED if is_export else _READ
    if twice := [name for name in used if columns.count(name) > 1]:
        raise Unreadable(f"Line {header.line}: There are two {twice[0].capitalize()} columns.")
    for number, above in enumerate(lines[: header.line - 1], 1):
        if any(map(str.isdecimal, above)):
            order.note_skipped(number, "a title", above)
    titles = zip(header.titles, columns, strict=True)
    if ignored := [title.strip()[:40] for title, name in titles if name and name not in used]:
        order.remarks.append(f"These columns were not read: {', '.join(ignored[:20])}.")

    rows = csv.reader(
        lines[header.line :], delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    line = header.line + 1
    try:
        for row in giving_way(rows):
            cells = [cell.strip() for cell in row]
            try:
                if any(cells[len(columns) :]):
                    raise ValueError(f"It has more cells than the header on line {header.line}.")
                if any(cells) and row != header.titles:
                    _read_row(dict(zip(columns, cells, strict=False)), order, is_export=is_export)
            except ValueError as error:
                order.note_fault(line, error)
            line = header.line + rows.line_num + 1
    except csv.Error:
        order.note_fault(line, "A quoted cell is not closed where it should be, or is too long.")


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True))


def _column_name(title: str) -> str:
    name = re.sub(r"[\s#._:\ufeff-]", "", title.lower())
    return _ALIASES.get(name, name)


def _read_row(row: dict[str, str], order: Order, *, is_export: bool) -> None:
    name, note, level, status = row.get("name", ""), row.get("note", ""), "", ""
    if is_export:
        name, note = spreadsheets.unguard(name), spreadsheets.unguard(note)
        level = _choice(row.get("level", ""), ["", *Level.values], "level")
        status = _choice(row.get("status", ""), Deal.Status.values, "status")
    for what, text, longest in (("name", name, LONGEST_NAME), ("note", note, LONGEST_NOTE)):
        if len(text) > longest:
            raise ValueError(f"A {what} has at most {longest:,} characters.")
    details = Details(name=name, note=note, level=level, status=status)
    # The layout decides a custom deal's number, which a spreadsheet may have rounded.
    if row.get("layout"):
        try:
            order.add_board(row["layout"], details)
        except ValueError as error:
            raise ValueError(f"Its layout cannot be read. {error}") from error
    elif row.get("deal"):
        order.add(_read_numbers(row["deal"]), details)
    else:
        raise ValueError("Its Deal cell is empty.")


def _choice(cell: str, choices: list[str], what: str) -> str:
    if cell.lower() not in choices:
        raise ValueError(f"“{cell[:40]}” is not a {what}: {', '.join(filter(None, choices))}.")
    return cell.lower()


def _read_numbers(cell: str) -> range:
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell):
        raise ValueError(f"“{cell}” can be read two ways. Write the number as plain digits.")
    cell = _ZERO_DECIMALS.sub("", cell)
    return parse_range(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell)
