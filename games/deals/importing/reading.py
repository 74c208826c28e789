"""Tells a list, a table and a layout apart, and reads whichever it is."""

import io
from typing import IO

from games.deals.importing import headers, tables, workbooks
from games.deals.importing.orders import Order, Unreadable
from games.deals.pacing import giving_way
from games.engine.formats.layouts import LayoutError, is_layout
from games.engine.formats.lists import read_list

LARGEST_FILE = 5 * 1024 * 1024
TOO_LARGE = "The file is larger than 5 MB. Split it, or give ranges such as 1-500."
_NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8, as “CSV UTF-8” or as .xlsx."


def read_file(file: IO[bytes], order: Order) -> None:
    read_texts(texts_in(file), order)


def texts_in(file: IO[bytes]) -> dict[str, str]:
    """A workbook's sheets by name. A text file is one sheet, with no name."""
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    try:
        if content.startswith(workbooks.ZIP_SIGNATURE):
            return workbooks.read_sheets(content)
        return {"": content.decode("utf-8-sig")}
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line}: {_NOT_UTF8}") from error
    except ValueError as error:
        raise Unreadable(str(error)) from error


def read_texts(texts: dict[str, str], order: Order) -> None:
    earlier = len(order.deals) + len(order.repeated)
    for sheet, text in texts.items():
        try:
            _read_text(text, order)
        except Unreadable as error:
            where = f"Sheet “{sheet}”: " * (len(texts) > 1)
            raise Unreadable(*(where + fault for fault in error.faults)) from error
    if len(order.deals) + len(order.repeated) == earlier:
        raise Unreadable(
            "There are no deals here. Give numbers such as 617 or 1-500, "
            "a table with a Deal column, or a layout."
        )


def is_one_layout(text: str) -> bool:
    return is_layout(text) and not headers.find_header(text.splitlines())


def _read_text(text: str, order: Order) -> None:
    if "\0" in text:
        raise Unreadable(_NOT_UTF8)
    # Not `splitlines`, which also breaks at characters that a note may hold.
    lines = list(giving_way(io.StringIO(text, newline=None)))
    if header := headers.find_header(lines):
        tables.read_table(lines, header, order)
    elif is_layout(text):
        try:
            order.add_layout(text)
        except LayoutError as error:
            raise Unreadable(str(error)) from error
    else:
        headers.refuse_other_table(lines)
        _read_list(lines, order)
    order.require_no_faults()


def _read_list(lines: list[str], order: Order) -> None:
    for line, deals, skipped, fault in giving_way(read_list(lines)):
        if skipped:
            order.note_skipped(line, skipped)
        try:
            for numbers in giving_way(deals):
                order.add(numbers)
        except ValueError as error:
            fault = str(error)
        if fault:
            order.note_fault(line, fault)
