"""Tells a list, a table and a layout apart, and reads whichever it is."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import IO, Any

from games.deals.importing import headers, tables
from games.deals.importing.files import NOT_UTF8, Unreadable, texts_in
from games.deals.importing.orders import Order
from games.deals.importing.workbooks import Sheet
from games.engine.formats.layouts import LayoutError, is_layout
from games.engine.formats.lists import read_list

# A line's deals or cells are all in memory at once.
_LONGEST_LINE = 500_000


class _Lines(Sequence[str]):
    """Cut from the text as they are read: a list of short lines takes 30 times their size."""

    def __init__(self, text: str) -> None:
        # Not `splitlines`, which also breaks at characters that a note may hold.
        self._text = text.replace("\r\n", "\n").replace("\r", "\n")
        self._edges = array("I", [0])
        for line in re.finditer(r".*\n|.+", self._text):
            if line.end() - line.start() > _LONGEST_LINE:
                advice = f"It has over {_LONGEST_LINE:,} characters. Split it."
                raise Unreadable(f"Line {len(self._edges)}: {advice}")
            self._edges.append(line.end())

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __iter__(self) -> Iterator[str]:
        return (self._text[start:end] for start, end in pairwise(self._edges))

    def __getitem__(self, index: Any) -> Any:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return self._text[self._edges[at] : self._edges[at + 1]]


def read_file(file: IO[bytes], order: Order) -> None:
    read_texts(texts_in(file), order)


def read_texts(texts: dict[str, Sheet], order: Order) -> None:
    earlier = len(order.deals) + len(order.repeated)
    for name, (text, remarks) in texts.items():
        where = f"Sheet “{name}”: " * (len(texts) > 1)
        order.remarks += (where + remark for remark in remarks)
        try:
            _read_text(text, order)
        except Unreadable as error:
            raise Unreadable(*(where + fault for fault in error.faults + remarks)) from error
    if len(order.deals) + len(order.repeated) == earlier:
        raise Unreadable(
            "There are no deals here. Give numbers such as 617 or 1-500, "
            "a table with a Deal column, or a layout.",
            *(remark for sheet in texts.values() for remark in sheet.remarks),
        )


def is_one_layout(text: str) -> bool:
    return is_layout(text) and not headers.find_header(text.splitlines())


def _read_text(text: str, order: Order) -> None:
    if "\0" in text:
        raise Unreadable(NOT_UTF8)
    lines = _Lines(text)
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


def _read_list(lines: Sequence[str], order: Order) -> None:
    for line, deals, skipped, fault in read_list(lines):
        if skipped:
            order.note_skipped(line, skipped)
        try:
            for numbers in deals:
                order.add(numbers)
        except ValueError as error:
            fault = str(error)
        if fault:
            order.note_fault(line, fault)
