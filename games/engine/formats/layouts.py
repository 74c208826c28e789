"""A position as text: in columns, as fc-solve and PySolFC write it, or in rows, as on screen."""

import re
from collections import Counter
from functools import reduce
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import msgspec

from games.engine.formats.cards import in_standard_spelling
from games.engine.formats.cells import read_cells
from games.engine.formats.rows import could_be_rows, last_row_has_gap
from games.engine.phrases import phrase
from games.engine.shared.rules.cards import DECK, RANKS, SUITS, Card
from games.engine.shared.rules.dealing import HEIGHTS, deal
from games.engine.shared.rules.position import STANDARD_CELLS, Position

LONGEST_LAYOUT = 100_000
LONGEST_PASTE = 5_000

_WORD = re.compile(r"""[^\s,;:|/>"'()\[\]{}]+""")
_LAYOUT_WORD = re.compile(r"\b(?:10|[A2-9TJQK])(?:[CDHS]\b|[♠-♧])|\b[CDHS]-[A2-9TJQK]\b", re.I)
# Fewer could be prose: "as" and "ad" are cards too.
_FEWEST_LAYOUT_WORDS = 4
# In another spelling, remarks such as "C3" and "vs" are cards as well.
_FEWEST_RESPELLED_WORDS = 10
# "Column 1:", "Row 1" or "1.", but not a line of headings.
_NUMBERED = re.compile(
    r"\W*+(COL(?:UMN)?|STACK|CASCADE|TABLEAU|PILE|C|ROW|)\W*+([0-8])(?!\w)[\s:.)=-]*+"
)
_NOTHING = re.compile(r"(?::|\A)\W*+(?:EMPTY|NONE)\W*+\Z|\A(?:[-–]|\[\],?)\Z")
_ROWS_OF_A_DEAL = [8, 8, 8, 8, 8, 8, 4]
_FOUNDATIONS = re.compile(r"(?:FOUNDATIONS?|FOUNDS?)\s*:(.*)")
_CELLS = re.compile(r"(?:FREE ?CELLS?|CELLS|FC)\s*:(.*)")
_FOUNDATION = re.compile(r"([CDHS])[-–]([0A2-9TJQK])")
# The line above the columns in fc-solve's default display, where they run down the page.
_COLUMN_HEADS = ["--"] * 8
# fc-solve gives each card this many characters, and leaves an empty place blank.
_FIELD = 4
_WANTED = phrase(
    "Write a column a line, each after a colon, as in “: JD KD 2S”. Any other cards go on lines "
    "such as “Freecells: 3H 5C” and “Foundations: C-A S-2”."
)


Cards: TypeAlias = tuple[Card, ...]


class LayoutError(ValueError):
    pass


class _Label(NamedTuple):
    """What stands before a line's cards."""

    is_column: bool
    words: str = ""
    number: int | None = None


class _Solvitaire(msgspec.Struct, rename="upper"):
    """That solver's JSON, in capitals."""

    columns: list[list[str]] = msgspec.field(name="TABLEAU PILES")
    cells: list[str] = []


def write_layout(position: Position) -> str:
    lines = []
    if position.cards_home or any(position.cells):
        ranks = zip(SUITS, position.foundations, strict=True)
        lines.append("Foundations: " + " ".join(f"{s}-{('0' + RANKS)[r]}" for s, r in ranks))
        lines.append("Freecells: " + " ".join(card or "-" for card in position.cells))
    lines += [" ".join((":", *column)) for column in position.columns]
    return "\n".join(lines) + "\n"


def is_layout(text: str) -> bool:
    """Whether the text is meant as a layout, even a faulty one."""
    if len(text) > LONGEST_LAYOUT:
        return False
    return (
        len(_LAYOUT_WORD.findall(text)) >= _FEWEST_LAYOUT_WORDS
        or len(set(_LAYOUT_WORD.findall(in_standard_spelling(text)))) >= _FEWEST_RESPELLED_WORDS
    )


def read_layout(text: str) -> Position:
    """Lines of cards, after optional lines for the foundations and the free cells.

    Lines of prose, such as a title, are passed over. A card in such a line is reported as missing.
    """
    text = in_standard_spelling(text)
    lines = _from_json(text) if '"TABLEAU PILES"' in text else _from_display(text.splitlines())
    # None stands for a blank line.
    piles: list[Cards | None] = []
    cells: list[Card | None] = []
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    labels: list[_Label] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        line = _NOTHING.sub(":", line)
        label, words = _split_label(line)
        if match := _FOUNDATIONS.fullmatch(line):
            foundations = _read_foundations(match[1], number)
        elif match := _CELLS.fullmatch(line):
            cells = _read_cells(match[1], number)
        elif _mostly_cards(words) or (label.is_column and (line[0] == ":" or not words)):
            piles.append(tuple(_card(word, number) for word in words))
            labels.append(label)
        elif not line:
            piles.append(None)
        if line and not labels:
            piles.clear()
    written = tuple(pile for pile in piles if pile is not None)
    if not written:
        raise LayoutError(
            phrase("There is no layout here. Write a column a line, such as JD KD 2S 4C.")
        )
    in_cells = (*cells, *[None] * (4 - len(cells)))
    # Check the deck before the shape, which a missing card would change.
    _check_deck(Position(written, in_cells, foundations))
    return Position(_arrange(piles, labels, text), in_cells, foundations)


def read_position(text: str, cells: int | None = None) -> Position:
    """A layout with that many free cells, or else as many as its title names, or else four."""
    if len(text) > LONGEST_PASTE:
        raise LayoutError(phrase("A layout has at most %(most)d characters.", most=LONGEST_PASTE))
    position = read_layout(text)
    try:
        cells = cells or read_cells(in_standard_spelling(text)) or STANDARD_CELLS
    except ValueError as error:
        raise LayoutError(error.args[0]) from error
    in_cells = position.cells
    if any(in_cells[cells:]):
        in_cells = tuple(sorted(in_cells, key=lambda card: card is None))
    if any(in_cells[cells:]):
        raise LayoutError(phrase("This layout has cards in more free cells than that."))
    return Position(position.columns, in_cells[:cells], position.foundations)


def _split_label(line: str) -> tuple[_Label, list[str]]:
    if numbered := _NUMBERED.match(line):
        words = _words(line[numbered.end() :])
        # Alone, "1:" is an empty column, and "1" is nothing.
        is_column = numbered[1] != "ROW" and bool(numbered[1] or (not words and ":" in line))
        return _Label(is_column, numbered[1], int(numbered[2])), words
    title, colon, rest = line.partition(":")
    if colon and not _mostly_cards(_words(title)):
        is_column = not title and ":" not in rest
        return _Label(is_column, re.sub(r"[\W\d]", "", title)), _words(rest)
    return _Label(is_column=False), _words(line)


def _arrange(piles: list[Cards | None], labels: list[_Label], text: str) -> tuple[Cards, ...]:
    """The columns, if the lines can be read in only one way."""
    numbers = [label.number for label in labels if label.number is not None]
    if numbers != sorted(numbers):
        raise LayoutError(phrase("The lines are numbered out of order. Put the first one first."))
    written = [pile for pile in piles if pile is not None]
    in_columns = any(label.is_column for label in labels)
    in_rows = any(label.words == "ROW" for label in labels)
    if tuple(map(len, written)) == HEIGHTS and not in_rows:
        return tuple(written)
    if not in_columns and (dealt := _as_a_deal(written, text)):
        return dealt
    columns = _columns(piles, padded=in_columns)
    if in_rows or (not in_columns and could_be_rows([pile or () for pile in piles], text)):
        raise _rows_or_columns()
    filled = [label for label, pile in zip(labels, written, strict=True) if pile]
    if len({(label.is_column, label.words) for label in filled}) > 1:
        raise _asking_for_columns(phrase("The lines are not all labelled alike."))
    places = [place for place, column in enumerate(columns) if column]
    pairs = zip(filled, places, strict=True)
    first_numbers = {label.number - place for label, place in pairs if label.number is not None}
    if first_numbers not in (set(), {0}, {1}):
        raise LayoutError(
            phrase("The lines' numbers skip or repeat. Give each of the 8 columns a line.")
        )
    return columns


def _as_a_deal(lines: list[Cards], text: str) -> tuple[Cards, ...] | None:
    """A whole deck on fewer than eight lines."""
    cards = tuple(card for line in lines for card in line)
    if len(cards) < len(DECK) or len(lines) >= 8:
        return None
    as_dealt = tuple(cards[place::8] for place in range(8))
    if [len(line) for line in lines] == _ROWS_OF_A_DEAL:
        if last_row_has_gap(text):
            raise _rows_or_columns()
        return as_dealt
    # Only this rare form needs NumPy.
    from games.engine.numbering import deal_number

    in_turn = tuple(cards[start:end] for start, end in pairwise([0, *accumulate(HEIGHTS)]))
    for columns in (as_dealt, in_turn):
        if deal_number(Position(columns)):
            return columns
    raise _rows_or_columns()


def _rows_or_columns() -> LayoutError:
    return _asking_for_columns(phrase("These cards could be in rows or in columns."))


def _asking_for_columns(fault: str) -> LayoutError:
    return LayoutError(_joined(fault, _WANTED))


def _joined(first: str, second: str) -> str:
    return phrase("%(first)s %(second)s", first=first, second=second)


def _from_json(text: str) -> list[str]:
    without_title = text[text.find("{") : text.rfind("}") + 1]
    try:
        position = msgspec.json.decode(without_title, type=_Solvitaire)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _asking_for_columns(phrase("This JSON cannot be read.")) from error
    cells = " ".join(card or "-" for card in position.cells)
    return [*(": " + " ".join(column) for column in position.columns), f"FC: {cells}"]


def _from_display(lines: list[str]) -> list[str]:
    """Rewrite fc-solve's default display in its other form. Any other text is left as it is."""
    heads = next((place for place, line in enumerate(lines) if line.split() == _COLUMN_HEADS), None)
    if heads is None:
        return lines
    top = next((line for line in lines[:heads] if _FOUNDATION.search(line)), "")
    foundations = " ".join(word for word in _words(top) if _FOUNDATION.match(word))
    cells = " ".join(field or "-" for field in _fields(top.split("H-")[0], 4))
    rows = [_fields(line, 8) for line in lines[heads + 1 :]]
    card_rows = [row for row in rows if _mostly_cards(_words(" ".join(row)))]
    columns = [": " + " ".join(row[place] for row in card_rows) for place in range(8)]
    return [f"FOUNDS: {foundations}", f"FC: {cells}", *columns]


def _fields(line: str, count: int) -> list[str]:
    return [line[place * _FIELD : (place + 1) * _FIELD].strip() for place in range(count)]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.replace("10", "T"))


def _mostly_cards(words: list[str]) -> bool:
    return 0 < len(words) <= 2 * sum(word in DECK for word in words)


def _card(word: str, line: int) -> Card:
    if word not in DECK:
        raise LayoutError(
            phrase(
                "Line %(line)s: %(word)s is not a card, such as 7H or TD.",
                line=line,
                word=word[:20],
            )
        )
    return word


def _read_foundations(text: str, line: int) -> tuple[int, ...]:
    heights = [0, 0, 0, 0]
    for word in _words(text):
        if not (pile := _FOUNDATION.fullmatch(word)):
            raise LayoutError(
                phrase(
                    "Line %(line)s: %(word)s is not a foundation, such as H-5.",
                    line=line,
                    word=word[:20],
                )
            )
        heights[SUITS.index(pile[1])] = RANKS.find(pile[2]) + 1
    return tuple(heights)


def _read_cells(text: str, line: int) -> list[Card | None]:
    in_fields = all(word.end() % _FIELD == 0 for word in _WORD.finditer(text))
    if in_fields and len(text) <= 4 * _FIELD:
        text = " ".join(field or "-" for field in _fields(text, 4))
    cells = [None if word in "-–" else _card(word, line) for word in _words(text)]
    if len(cells) > 4:
        raise LayoutError(
            phrase("A layout has 4 free cells. This one has %(number)s.", number=len(cells))
        )
    return cells


def _columns(piles: list[Cards | None], *, padded: bool) -> tuple[Cards, ...]:
    """If ``padded``, the last columns may be left out."""
    columns = [pile for pile in piles if pile is not None]
    if len(columns) > 8 or (len(piles) < 8 and not padded):
        raise _asking_for_columns(
            phrase("A layout has 8 columns. This one has %(number)s.", number=len(columns))
        )
    if len(columns) < 8:
        # PySolFC writes an empty column as a blank line.
        if any(piles[8:]):
            raise LayoutError(
                phrase(
                    "There are %(number)s columns, and too many blank lines to tell which of the "
                    "8 are empty. Write each empty column as a colon on its own line.",
                    number=len(columns),
                )
            )
        columns = [pile or () for pile in piles[:8]]
    return (*columns, *[()] * (8 - len(columns)))


def _check_deck(position: Position) -> None:
    seen = Counter(card for pile in (*position.columns, position.cells) for card in pile if card)
    for suit, height in zip(SUITS, position.foundations, strict=True):
        seen.update(rank + suit for rank in RANKS[:height])
    faults: list[str] = []
    if repeated := [card for card in DECK if seen[card] > 1]:
        faults.append(phrase("Repeated: %(cards)s.", cards=" ".join(repeated)))
    if missing := [card for card in DECK if not seen[card]]:
        faults.append(phrase("Missing: %(cards)s.", cards=" ".join(missing)))
        if missing[0].startswith("A") and not position.cards_home:
            faults.append(
                phrase("Cards that are home go on a line such as “Foundations: C-A S-2”.")
            )
    if faults:
        summary: str = phrase("The layout does not hold each card once.")
        raise LayoutError(reduce(_joined, faults, summary))


def opening(number: int, layout: str) -> Position:
    """A custom deal has a layout. A numbered one has only its number."""
    return read_layout(layout) if layout else deal(number)
