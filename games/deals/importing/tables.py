"""A table with a Deal column."""

import csv
import re
from collections.abc import Sequence
from itertools import islice

from games.deals import spreadsheets
from games.deals.importing.files import Unreadable
from games.deals.importing.headers import Header
from games.deals.importing.orders import Details, Order
from games.deals.models import LONGEST_NAME, LONGEST_NOTE, Deal, Level
from games.engine.formats.numbers import read_range

_READ = ("deal", "layout", "name", "note")
_EXPORTED = [name.lower() for name in spreadsheets.HEADER]

_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[0-9]{1,3}\.000")


def read_table(lines: Sequence[str], header: Header, order: Order) -> None:
    columns = header.columns
    # In anyone else's table, Level and Status could mean anything.
    is_export = "baseline" in columns or {"level", "status", "verdict"} <= set(columns)
    used = _EXPORTED if is_export else _READ
    if twice := [name for name in used if columns.count(name) > 1]:
        raise Unreadable(f"Line {header.line}: There are two {twice[0].capitalize()} columns.")
    for number, above in enumerate(lines[: header.line - 1], 1):
        if any(map(str.isdecimal, above)):
            order.note_skipped(number, above)
    titles = zip(header.titles, columns, strict=True)
    if ignored := [title.strip()[:40] for title, name in titles if name and name not in used]:
        order.remarks.append(f"These columns were not read: {', '.join(ignored[:20])}.")

    below = islice(lines, header.line, None)
    rows = csv.reader(below, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    blank_row = dict.fromkeys(columns, "")
    line = header.line + 1
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            try:
                if any(cells[len(columns) :]):
                    raise ValueError(f"It has more cells than the header on line {header.line}.")
                if any(map(str.isalnum, "".join(cells))) and row != header.titles:
                    by_column = blank_row | dict(zip(columns, cells, strict=False))
                    _read_row(by_column, order, is_export=is_export)
            except ValueError as error:
                order.note_fault(line, error)
            line = header.line + rows.line_num + 1
    except csv.Error:
        order.note_fault(line, "A quoted cell is not closed where it should be, or is too long.")


def _read_row(row: dict[str, str], order: Order, *, is_export: bool) -> None:
    if is_export:
        details = _exported_details(row)
    else:
        details = Details(name=row.get("name") or None, note=row.get("note") or None)
    for what, longest in (("name", LONGEST_NAME), ("note", LONGEST_NOTE)):
        if len(getattr(details, what) or "") > longest:
            raise ValueError(f"A {what} has at most {longest:,} characters.")
    if not is_export and _TOTAL.fullmatch(next(iter(row.values()))):
        raise ValueError("It looks like a row of totals. Delete it.")
    # The layout decides a custom deal's number, which a spreadsheet may have rounded.
    if row.get("layout"):
        try:
            order.add_layout(row["layout"], details)
        except ValueError as error:
            raise ValueError(f"Its layout cannot be read. {error}") from error
    elif not (cell := row["deal"]):
        raise ValueError("Its Deal cell is empty.")
    elif _THOUSANDS_OR_DECIMALS.fullmatch(cell):
        raise ValueError(f"“{cell}” can be read two ways. Write the number as plain digits.")
    else:
        order.add(read_range(cell, or_custom=is_export), details)


def _exported_details(row: dict[str, str]) -> Details:
    baseline = spreadsheets.Baseline.read(row.get("baseline", ""))
    is_added_row = row.get("baseline") == ""

    def text(field: str) -> str | None:
        cell = row.get(field)
        if cell is None or (is_added_row and not cell):
            return None
        # A workbook has no guards, and a spreadsheet may have taken them off.
        return cell if baseline.holds(field, cell) else spreadsheets.unguard(cell)

    return Details(
        name=text("name"),
        note=text("note"),
        level=_choice(row.get("level", ""), Level.values, "level"),
        status=_choice(row.get("status", ""), Deal.Status.values, "status"),
        baseline=baseline,
    )


def _choice(cell: str, choices: list[str], what: str) -> str | None:
    # The admin shows "In rotation".
    value = cell.lower().removeprefix("in ")
    if value and value not in choices:
        raise ValueError(f"“{cell[:40]}” is not a {what}: {', '.join(choices)}.")
    return value or None
