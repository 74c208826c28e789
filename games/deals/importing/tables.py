"""A spreadsheet's CSV, with a Deal column."""

import csv
import re

from games.deals import spreadsheets
from games.deals.importing.headers import Header
from games.deals.importing.orders import Details, Order, Unreadable
from games.deals.models import LONGEST_NAME, LONGEST_NOTE, Deal, Level
from games.deals.pacing import giving_way
from games.engine.formats.numbers import parse_range

_READ = ("deal", "layout", "name", "note")
_EXPORTED = [name.lower() for name in spreadsheets.HEADER]

# Numbers as a spreadsheet formats them: 617.0 and 11,982.
_ZERO_DECIMALS = re.compile(r"([.,])0{1,2}\Z")
_GROUPED = re.compile(r"[0-9]{1,3}([,.'’\s])[0-9]{3}(?:\1[0-9]{3})*")
_THOUSANDS_OR_DECIMALS = re.compile(r"[0-9]{1,3}[.,]000")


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
            order.add_layout(row["layout"], details)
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
