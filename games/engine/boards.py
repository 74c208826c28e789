"""A position as text, the way fc-solve and PySolFC write it."""

import re
from collections import Counter

from games.engine.cards import DECK, RANKS, SUITS, Card
from games.engine.position import Position

_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff")
_FOUNDATIONS = re.compile(r"(?:FOUNDATIONS?|FOUNDS?)\s*:(.*)")
_CELLS = re.compile(r"(?:FREE ?CELLS?|FC)\s*:(.*)")
_FOUNDATION = re.compile(r"([CDHS])-([0A2-9TJQK])")


class BoardError(ValueError):
    pass


def write_board(position: Position) -> str:
    lines = []
    if position.cards_home or any(position.cells):
        ranks = zip(SUITS, position.foundations, strict=True)
        lines.append("Foundations: " + " ".join(f"{s}-{('0' + RANKS)[r]}" for s, r in ranks))
        lines.append("Freecells: " + " ".join(card or "-" for card in position.cells))
    lines += [" ".join((":", *column)) for column in position.columns]
    return "\n".join(lines) + "\n"


def read_board(text: str) -> Position:
    """A column a line, after optional lines for the foundations and the free cells."""
    columns: list[tuple[Card, ...]] = []
    cells: list[Card | None] = []
    foundations = [0, 0, 0, 0]
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.translate(_SUIT_SYMBOLS).upper().replace("10", "T").strip()
        if match := _FOUNDATIONS.fullmatch(line):
            for word in match[1].split():
                if not (pile := _FOUNDATION.fullmatch(word)):
                    raise BoardError(f"Line {number}: {word} is not a foundation, such as H-5.")
                foundations[SUITS.index(pile[1])] = RANKS.find(pile[2]) + 1
        elif match := _CELLS.fullmatch(line):
            cells = [None if word == "-" else _card(word, number) for word in match[1].split()]
        elif line:
            columns.append(tuple(_card(word, number) for word in line.lstrip(":").split()))
    if len(columns) > 8:
        raise BoardError(f"A board has 8 columns, one a line. This one has {len(columns)}.")
    if len(cells) > 4:
        raise BoardError(f"A board has 4 free cells. This one has {len(cells)}.")
    position = Position(
        (*columns, *[()] * (8 - len(columns))),
        (*cells, *[None] * (4 - len(cells))),
        tuple(foundations),
    )
    _check_deck(position)
    return position


def _card(word: str, line: int) -> Card:
    if word not in DECK:
        raise BoardError(f"Line {line}: {word[:20]} is not a card, such as 7H or TD.")
    return word


def _check_deck(position: Position) -> None:
    seen = Counter(card for pile in (*position.columns, position.cells) for card in pile if card)
    for suit, height in zip(SUITS, position.foundations, strict=True):
        seen.update(rank + suit for rank in RANKS[:height])
    faults = []
    if repeated := [card for card in DECK if seen[card] > 1]:
        faults.append(f"Repeated: {' '.join(repeated)}.")
    if missing := [card for card in DECK if not seen[card]]:
        faults.append(f"Missing: {' '.join(missing)}.")
    if faults:
        raise BoardError(" ".join(["The board does not hold each card once.", *faults]))
