"""Deal numbers as people type them."""

import re

from games.engine.dealing import LAST_DEAL

_RANGE = re.compile(r"#?\s*([0-9]{1,20})(?:\s*[-–]\s*#?\s*([0-9]{1,20}))?")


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
