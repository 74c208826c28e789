"""Deal numbers as people type them."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from games.engine.phrases import phrase
from games.engine.shared.rules.dealing import LAST_DEAL

# Thirteen digits: past the numbered deals, exact in JavaScript, and too many to guess.
CUSTOM_NUMBERS = range(10**12, 10**13)
# Fourteen: a layout that a player pasted, which is in no catalogue.
PASTED_NUMBERS = range(10**13, 10**14)

# Parts for the other readers' patterns. Every repeat is bounded or possessive, so none backtracks.
LABEL = r'(?:\b(?:(?:ms|freecell) ){0,2}(?:deal|game)s?\s*+(?:no\b\.?|number)?[\s:#"]*+|#\s*+)'
GROUPED = r"[1-9][0-9]{0,2}(?:[,.'’ \u00a0\u202f][0-9]{3}){1,5}(?![0-9])"
NUMBER = rf"(?:{GROUPED}|[0-9]{{1,20}}+)"

_LONGEST_NUMBER = 40
# A second line, a suit, or a label with no number after it.
_LAYOUT_SIGN = re.compile(r"[\n♠-♧]|\d[cdhs]\b|:\D*$", re.IGNORECASE)
# A spreadsheet may add decimals: 617.0 or 11,982.00.
_ONE = rf"\s*+{LABEL}?({NUMBER})(?:[.,]00?)?\s*+"
_RANGE = re.compile(rf"{_ONE}(?:[-–]{_ONE})?", re.IGNORECASE)


def to_number(digits: str) -> int:
    """The value of a match of NUMBER."""
    return int(re.sub("[^0-9]", "", digits))


def number_for(layout: str, among: range) -> int:
    """The same on every site, for a layout as `write_layout` gives it."""
    return among[int.from_bytes(hashlib.sha256(layout.encode()).digest()) % len(among)]


def looks_like_number(text: str) -> bool:
    """Whether the text is meant as a deal's number, even a faulty one, and not as a layout."""
    words = text.strip()
    return 0 < len(words) <= _LONGEST_NUMBER and not _LAYOUT_SIGN.search(words)


def as_ranges(numbers: Iterable[int]) -> Iterator[range]:
    place = 0
    for offset, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, place = place, place + sum(1 for _ in group)
        yield range(offset + first, offset + place)


def no_such_deal(number: int) -> str:
    return phrase(
        "There is no deal %(number)s: they run from 1 to %(last)d.", number=number, last=LAST_DEAL
    )


def not_a_range(text: str) -> str:
    return f"“{text.strip()[:40]}” is not a deal number or a range such as 1-500."


def read_number(text: str) -> int:
    """Read ``617``, ``#617`` or ``Game 11,982``."""
    match = re.fullmatch(_ONE, text, re.IGNORECASE)
    if not match:
        raise ValueError(
            phrase("“%(text)s” is not a deal number, such as 617.", text=text.strip()[:40])
        )
    return to_number(match[1])


def read_range(text: str, *, or_custom: bool = False) -> range:
    """Read one number, or a range such as ``1-500``."""
    match = _RANGE.fullmatch(text)
    if not match:
        raise ValueError(not_a_range(text))
    first, last = to_number(match[1]), to_number(match[2] or match[1])
    if first > last:
        raise ValueError(f"The range {first}-{last} runs backwards.")
    is_custom = or_custom and first == last and first in CUSTOM_NUMBERS
    if first < 1 or (last > LAST_DEAL and not is_custom):
        raise ValueError(no_such_deal(last if first else first))
    return range(first, last + 1)
