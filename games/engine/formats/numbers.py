"""Deal numbers as people type them."""

import re
from collections.abc import Iterator

from games.engine.rules.dealing import LAST_DEAL

_RANGE = re.compile(r"#?\s*([0-9]{1,20})(?:\s*[-–]\s*#?\s*([0-9]{1,20}))?")
_WORD = re.compile(r"(?:# ?)?[^\s,;\"]+(?: [-–] (?:# ?)?[^\s,;\"]+)?")
_THOUSANDS = re.compile(r"(?<![0-9,])[0-9]{1,3}(?:[,\u00a0\u202f][0-9]{3})+(?![0-9]|,[0-9])")


def parse_ranges(text: str) -> Iterator[range]:
    """Read numbers and ranges that are separated by spaces, commas or semicolons."""
    if grouped := _THOUSANDS.search(text):
        raise ValueError(
            f"“{grouped[0][:40]}” can be read two ways. "
            "Write each number as plain digits, and put a space between deals."
        )
    return map(parse_range, _WORD.findall(text))


def parse_range(word: str) -> range:
    """Read ``617``, ``#617`` or ``1-500``."""
    match = _RANGE.fullmatch(word.strip())
    if not match:
        raise ValueError(f"“{word[:40]}” is not a deal number or a range such as 1-500.")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise ValueError(f"The range {first}-{last} runs backwards.")
    if first < 1 or last > LAST_DEAL:
        raise ValueError(f"There is no deal {word.strip()}: they run from 1 to {LAST_DEAL:,}.")
    return range(first, last + 1)
