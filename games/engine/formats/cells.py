"""A game's number of free cells, as a title gives it."""

import re

from games.engine.phrases import phrase
from games.engine.shared.rules.position import STANDARD_CELLS

# "2 cells", "Free cells: 2", or FreeCell Pro's "Att.:1 NumFcs=2".
NAMED_CELLS = re.compile(
    r"\b([0-9]{1,2}) (?:free ?)?cells?\b"
    r'|\b(?:att\w*+\.?: ?[0-9]++ ++)?(?:numfcs|(?:free ?)?cells)"? ?(?:= ?|: ?(?![0-9]{2}))'
    r"([0-9]{1,2})\b(?![.)] ?\w| ?[-→>]| [1-8a-dhf]\b)",
    re.IGNORECASE,
)


def read_cells(text: str) -> int | None:
    cells = {int(before or after) for before, after in NAMED_CELLS.findall(text)}
    if len(cells) > 1 or not cells <= set(range(1, STANDARD_CELLS + 1)):
        raise ValueError(
            phrase("A game has one number of free cells, from 1 to %(most)s.", most=STANDARD_CELLS)
        )
    return min(cells, default=None)
