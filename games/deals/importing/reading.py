"""Tells a list, a table and a layout apart, and reads whichever it is."""

import io
import re
from itertools import islice
from typing import IO

from games.deals.importing import headers, lists, tables
from games.deals.importing.orders import Order, Unreadable
from games.deals.pacing import giving_way
from games.engine.formats.layouts import LONGEST_LAYOUT, LayoutError

LARGEST_FILE = 5 * 1024 * 1024
TOO_LARGE = "The file is larger than 5 MB. Split it, or give ranges such as 1-500."
_NOT_UTF8 = "This is not UTF-8 text. Save the file as UTF-8, or as “CSV UTF-8”."

_LAYOUT_WORD = re.compile(r"\b(?:10|[A2-9TJQK])(?:[CDHS]\b|[♠-♧])|\b[CDHS]-[A2-9TJQK]\b", re.I)
# Fewer could be prose: "as" and "ad" are cards too.
_FEWEST_LAYOUT_WORDS = 4


def read_file(file: IO[bytes], order: Order) -> None:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line}: {_NOT_UTF8}") from error
    read_text(text, order)


def read_text(text: str, order: Order) -> None:
    if "\0" in text:
        raise Unreadable(_NOT_UTF8)
    earlier = len(order.deals) + len(order.repeated)
    # Not `splitlines`, which also breaks at characters that a note may hold.
    lines = list(giving_way(io.StringIO(text, newline=None)))
    if header := headers.find_header(lines):
        tables.read_table(lines, header, order)
    elif _is_layout(text):
        try:
            order.add_layout(text)
        except LayoutError as error:
            raise Unreadable(str(error)) from error
    else:
        lists.read_list(lines, order)
    order.require_no_faults()
    if len(order.deals) + len(order.repeated) == earlier:
        raise Unreadable(
            "There are no deals here. Give numbers such as 617 or 1-500, "
            "a table with a Deal column, or a layout."
        )


def _is_layout(text: str) -> bool:
    if len(text) > LONGEST_LAYOUT:
        return False
    words = islice(_LAYOUT_WORD.finditer(text), _FEWEST_LAYOUT_WORDS)
    return len(list(words)) == _FEWEST_LAYOUT_WORDS
