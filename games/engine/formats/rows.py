"""Whether lines of cards with no labels could be a table as on screen, row under row."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from games.engine.shared.rules.cards import CHILDREN, DECK, Card
from games.engine.shared.rules.dealing import HEIGHTS
from games.engine.shared.rules.position import STANDARD_CELLS

# Single or double spacing, where x is a line of cards. Other blank lines are empty columns.
_EVENLY_SPACED = re.compile(r" {0,2}(?:x+|(?:x )+x) {0,2}")
# The place of a column that has ended.
_GAP = re.compile(r"\w[CDHS](?: {4}|\t\t|,,|;;| *+\| *+\|)[ \t,;|]*+\w{2}")
_FOUR_CARDS = re.compile(r"(?>.*?\w[CDHS]\b){4}")


def could_be_rows(lines: Sequence[Sequence[Card]], text: str) -> bool:
    """``lines`` has the cards on each line of the text from where its columns would start."""
    rows = [line for line in lines if line]
    if sum(map(len, rows)) == len(DECK):
        # Nothing is labelled, so the cells and the aces may stand above the rows, or below.
        below_top = list(dropwhile(_could_be_cells, rows))
        between = list(dropwhile(_could_be_cells, reversed(below_top)))[::-1]
        if between != rows and _taper(between):
            return True
    if not _taper(rows):
        return False
    if len(rows[0]) == len(HEIGHTS) or _GAP.search(text):
        return True
    if len(rows) > max(HEIGHTS):
        # A card below the seventh row was played there, on a card of the row above.
        return all(any(card in CHILDREN[above] for above in rows[-2]) for card in rows[-1])
    return bool(_EVENLY_SPACED.fullmatch("".join("x" if line else " " for line in lines[:8])))


def last_row_has_gap(text: str) -> bool:
    """A deal's last four cards lie side by side, at the left."""
    *_, above, last = ["", "", *(line for line in text.splitlines() if _FOUR_CARDS.match(line))]
    margin_above, margin = (len(line) - len(line.lstrip(" \t,;|")) for line in (above, last))
    # A single space may only line a card up with a 10.
    is_indented = last[margin_above:margin] not in ("", " ")
    return is_indented or bool(_GAP.search(last) and not _GAP.search(above))


def _taper(rows: Sequence[Sequence[Card]]) -> bool:
    widths = [len(HEIGHTS), *map(len, rows)]
    return widths == sorted(widths, reverse=True)


def _could_be_cells(line: Sequence[Card]) -> bool:
    return sum(card[0] != "A" for card in line) <= STANDARD_CELLS
