"""A plain list of numbers and ranges."""

import re

from games.deals.importing.orders import Order
from games.deals.pacing import giving_way
from games.engine.numbers import parse_range

_COMMENT = re.compile(r"(?:^|\s)#(?!\s*[0-9]).*")
_LABEL = re.compile(r"\b(?:deal|game)s?\b\s*:?\s*(?=[#0-9])", re.IGNORECASE)
_WORD = re.compile(r"(?:# ?)?[^\s,;\"]+(?: [-–] (?:# ?)?[^\s,;\"]+)?")
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,3}(?:[,\u00a0\u202f][0-9]{3})+(?![0-9]|,[0-9])")
_DIGIT = re.compile(r"[0-9]")


def read_list(lines: list[str], order: Order) -> None:
    begun = False
    for number, line in enumerate(giving_way(lines), 1):
        text = _COMMENT.sub("", line).strip()
        if not begun and text and not _DIGIT.search(text):
            order.remarks.append(f"Line {number} was taken as a title: “{text[:40]}”.")
        elif text:
            try:
                _read_line(text, order)
            except ValueError as error:
                order.note_fault(number, error)
        begun = begun or bool(text)


def _read_line(text: str, order: Order) -> None:
    if grouped := _THOUSANDS.search(text):
        raise ValueError(
            f"“{grouped[0][:40]}” can be read two ways. "
            "Write each number as plain digits, and put a space between deals."
        )
    for word in _WORD.findall(_LABEL.sub("", text)):
        order.add(parse_range(word))
