"""A plain list of numbers and ranges."""

import re

from games.deals.importing.orders import Order
from games.deals.pacing import giving_way
from games.engine.formats.numbers import parse_ranges

_COMMENT = re.compile(r"(?:^|\s)#(?!\s*[0-9]).*")
_LABEL = re.compile(r"\b(?:deal|game)s?\b\s*:?\s*(?=[#0-9])", re.IGNORECASE)
# "# 617" is a deal, and "# 3 tries" is a comment.
_SPACED_HASH = re.compile(r"(?:^|\s)#\s.*")
_DEAL_OR_COMMENT = re.compile(r"[0-9]\s+(#\s+[0-9]+)")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")


def read_list(lines: list[str], order: Order) -> None:
    begun = False
    for number, line in enumerate(giving_way(lines), 1):
        text, comment = _split(line)
        if comment:
            order.note_skipped(number, "a comment", comment)
        begun = begun or bool(_DIGIT.search(text))
        if text and not begun:
            order.note_skipped(number, "a title", text)
        elif text:
            try:
                _read_line(text, order)
            except ValueError as error:
                order.note_fault(number, error)


def names_deals(line: str) -> bool:
    """Whether a list could hold this line, and take a deal from it."""
    try:
        return bool(list(giving_way(parse_ranges(_split(line)[0]))))
    except ValueError:
        return False


def _split(line: str) -> tuple[str, str]:
    """What should be deals, and any comment that begins with a number."""
    text = _LABEL.sub("", _COMMENT.sub("", line)).strip()
    if (rest := _SPACED_HASH.search(text)) and _LETTER.search(rest[0]):
        return text[: rest.start()], rest[0]
    return text, ""


def _read_line(text: str, order: Order) -> None:
    if unclear := _DEAL_OR_COMMENT.search(text):
        raise ValueError(
            f"“{unclear[1][:40]}” could be a deal or a comment. "
            "Write a deal with no space after the #, or put a word in the comment."
        )
    for numbers in parse_ranges(text):
        order.add(numbers)
