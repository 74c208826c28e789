import json
import re
from contextlib import suppress
from itertools import pairwise, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.formats.layouts import LayoutError, is_layout, read_layout, write_layout
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position

DEAL_1 = write_layout(deal(1)).replace(": ", "")

ROWS = [" ".join(filter(None, row)) for row in zip_longest(*deal(1).columns)]
COLUMNS = DEAL_1.splitlines()

ENDGAME = Position(
    columns=((), ("KS", "QH", "JS"), (), ("KH", "TS", "KD"), ("QS", "JH"), (), (), ()),
    cells=(None, "KC", None, "TH"),
    foundations=(12, 12, 9, 9),
)

FC_SOLVE = """\
Move a card from stack 4 to freecell 1

Foundations: H-9 C-Q D-Q S-9
Freecells:      KC     10H
:
: KS QH JS
:
: KH 10S KD
: QS JH
:
:
:


====================
"""

FC_SOLVE_DEFAULT = """\
-=-=-=-=-=-=-=-=-=-=-=-

     KC     10H         H-9 C-Q D-Q S-9
--- --- --- ---


 --  --  --  --  --  --  --  --
     KS      KH  QS
     QH     10S  JH
     JS      KD

====================
"""

PYSOLFC = "Founds: C-Q S-9 H-9 D-Q\nFC: - KC - TH\n\nKS QH JS\n\nKH TS KD\nQS JH\n\n\n\n"


@pytest.mark.parametrize("position", [deal(1), ENDGAME, Position(((),) * 8, foundations=(13,) * 4)])
def test_what_is_written_reads_back(position):
    assert read_layout(write_layout(position)) == position


@pytest.mark.parametrize("text", [FC_SOLVE, FC_SOLVE_DEFAULT, PYSOLFC, "Saved game\n\n" + PYSOLFC])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_empty_cells_and_columns_keep_their_places(text, line_end):
    assert read_layout(text.replace("\n", line_end)) == ENDGAME


def with_symbols(text):
    return re.sub(r"(?<=\w)[CDHS]\b", lambda suit: "♣♦♥♠"["CDHS".index(suit[0])], text)


def with_courts(text, letters):
    courts = str.maketrans("JQK", letters)
    return re.sub(r"\b[JQK][CDHS]\b|-[JQK]\b", lambda card: card[0].translate(courts), text)


def suit_first(text):
    return re.sub(r"\b(10|\w)([CDHS♣♦♥♠])(?!\w)", r"\2\1", text)


SPELLINGS = {
    "German letters": with_symbols(with_courts(DEAL_1, "BDK")).replace("T", "10"),
    "French letters, where D is a rank and a suit": with_courts(DEAL_1, "VDR"),
    "Spanish letters": with_courts(DEAL_1, "JDR").lower(),
    "suit first": suit_first(DEAL_1),
    "symbol first": suit_first(with_symbols(DEAL_1.replace("T", "10"))),
    "French rows, suit first": suit_first(with_courts("\n".join(ROWS), "VDR")),
    "suit first, after C2:": "\n".join(f"C{n}: {suit_first(c)}" for n, c in enumerate(COLUMNS, 1)),
    "a title of other spellings": "vs DJ\nC1 C2 C3 C4 C5 C6 C7 C8\n" + "\n".join(ROWS),
    "Solvitaire's JSON": json.dumps({"tableau piles": deal(1).columns}).replace("T", "10"),
    "fenced JSON": f"```json\n{json.dumps({'tableau piles': deal(1).columns})}\n```",
    "other JSON": json.dumps({"columns": deal(1).columns}),
    "tens": DEAL_1.replace("T", "10"),
    "lower case": DEAL_1.lower(),
    "suit symbols": DEAL_1.translate(str.maketrans("CDHS", "♣♦♥♠")).replace("♥", "♥\ufe0f"),
    "byte order mark": "\ufeff" + DEAL_1,
    "title": "Deal #1, saved as text\n\n" + DEAL_1,
    "blank rows": "\n" + DEAL_1.replace("\n", "\n\n"),
    "commas": DEAL_1.replace(" ", ", "),
    "rows": "\n".join(ROWS),
    "titled rows": "Game #1\n\n1  2  3  4  5  6  7  8\n" + "\n\n".join(ROWS),
    "labelled rows": "\n".join(f"Row {n}: {row}" for n, row in enumerate(ROWS, 1)),
    "numbered rows": "\n".join(f"{n}. {row}" for n, row in enumerate(ROWS, 1)),
    "a Markdown table": "|---|---|\n" + "\n".join(f"|{row.replace(' ', '|')}|" for row in ROWS),
    "one line, as dealt": "Game 1: " + " ".join(ROWS),
    "one line, by columns": " ".join(COLUMNS),
    "one line with colons": ": " + " : ".join(COLUMNS),
    "one line with slashes": " / ".join(COLUMNS),
    "labelled columns": "\n".join(f"Column {n}: {each}" for n, each in enumerate(COLUMNS, 1)),
    "numbered columns": "\n".join(f"{n} {each}" for n, each in enumerate(COLUMNS)),
    "quoted": "> " + "\n> ".join(ROWS),
    "said to be empty": "Free cells: (empty)\nFoundations: none\n" + DEAL_1,
    "tabs": DEAL_1.replace(" ", "\t"),
    "empty headers": "Foundations: H-0 C-0 D-0 S-0 \nFreecells:                \n" + DEAL_1,
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_mean_the_same(spelling):
    assert is_layout(SPELLINGS[spelling])
    assert read_layout(SPELLINGS[spelling]) == deal(1)


@pytest.mark.parametrize(
    "text",
    [
        with_courts(FC_SOLVE, "VDR"),
        suit_first(with_courts(FC_SOLVE_DEFAULT, "BDK")),
        FC_SOLVE.replace("Freecells", "Cells"),
        *(
            re.sub(r"(?m)^: ?", "", FC_SOLVE.replace(":\n", f"{e}\n"))
            for e in ("-", "[],", "empty")
        ),
    ],
)
def test_other_spellings_of_a_position_in_play(text):
    assert is_layout(text)
    assert read_layout(text) == ENDGAME


def test_json_keeps_its_cells_and_empty_columns():
    first, second, *others = deal(1).columns
    position = Position((first[1:] + second, (), *others), (None, first[0], None, None))
    written = {"cells": ["", first[0]], "tableau piles": position.columns}
    assert read_layout(json.dumps(written, indent=2)) == position


def test_columns_that_no_game_could_give_as_rows_need_no_colons():
    position = read_layout("FC: TC\n" + DEAL_1.replace(" TC", ""))
    assert position.columns == (*deal(1).columns[:7], deal(1).columns[7][:-1])


def test_remarks_in_a_list_are_not_a_layout():
    assert not is_layout("1 (H2)\n2 (C3)\n3 (D4)\n4 (S5)\n5 (Ann vs DJ)")


UNDER_CELLS = "6S 9C\n" + "\n".join(ROWS).replace("6S 9C", "     ")
SEVEN_COLUMNS = [COLUMNS[0] + " " + COLUMNS[7].removesuffix(" TC"), *COLUMNS[1:7]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DEAL_1.replace("JD", "KD"), "Repeated: KD. Missing: JD."),
        (DEAL_1.replace(" 9C", ""), "Missing: 9C."),
        (DEAL_1.replace("KC", "1C"), "Line 2: 1C is not a card"),
        ("Founds: H-A\n" + DEAL_1, "Repeated: AH."),
        ("Founds: H-X\n" + DEAL_1, "Line 1: H-X is not a foundation"),
        ("FC: - - - - -\n" + DEAL_1, "This one has 5."),
        (DEAL_1.replace(" 6S", "\n6S"), "This one has 9."),
        ("\n".join(ROWS).replace(" 9C", ""), "Missing: 9C."),
        ("\n".join(ROWS).replace(" 6H", "\n6H"), "could be in rows or in columns"),
        (" ".join(DECK), "could be in rows or in columns"),
        ("\n".join(f"{8 - n}: {each}" for n, each in enumerate(COLUMNS)), "out of order"),
        (PYSOLFC.replace("\n", "\n\n"), "too many blank lines"),
        ("\n".join(ROWS).replace("6S 9C", "6S    9C"), "could be in rows or in columns"),
        ("\n".join(ROWS).replace("6S 9C", "   6S 9C"), "could be in rows or in columns"),
        (UNDER_CELLS, "could be in rows or in columns. Write a column a line"),
        ("\n".join(ROWS).replace("6S 9C 2H 6H", "6S\n9C 2H 6H"), "could be in rows or in"),
        ("Founds: H-9 C-Q D-Q S-9\nFC: KC TH\nKS KH QS\nQH TS JH\nJS KD", "This one has 3."),
        ("\n".join(["Reserve: TC", *SEVEN_COLUMNS]), "not all labelled alike"),
        ("\n: ".join(["TC", *SEVEN_COLUMNS]), "not all labelled alike"),
        ("FC: TC" + "".join(map("\nC{}: {}".format, "1245678", SEVEN_COLUMNS)), "numbers skip"),
        (DEAL_1.replace(" AC", ""), "Missing: AC. Cards that are home go on a line"),
        (DEAL_1.replace("JD", "BD"), "Line 1: BD is not a card"),
        ('{"tableau piles": [["AS"]', "This JSON cannot be read"),
        ("", "There is no layout here."),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(LayoutError, match=re.escape(message)):
        read_layout(text)


@given(st.permutations(DECK), st.lists(st.integers(0, 52), min_size=7, max_size=7))
def test_columns_of_any_shape_read_back(cards, cuts):
    position = Position(tuple(tuple(cards[a:b]) for a, b in pairwise([0, *sorted(cuts), 52])))
    assert read_layout(write_layout(position)) == position


SCRAPS = st.sampled_from(
    ["", " ", "\n", ":", "-", "--- ", "10", "AS", "H-", "FC:", "Founds:", "\0"]
)


@settings(max_examples=500)
@given(
    st.sampled_from([DEAL_1, FC_SOLVE, FC_SOLVE_DEFAULT, PYSOLFC]),
    st.lists(
        st.tuples(st.integers(0, 250), st.integers(0, 6), SCRAPS | st.text(max_size=3)), max_size=4
    ),
)
def test_a_damaged_layout_is_refused_or_holds_each_card_once(text, damage):
    for start, length, scrap in damage:
        text = text[:start] + scrap + text[start + length :]
    with suppress(LayoutError):
        position = read_layout(text)
        cards = [card for pile in (*position.columns, position.cells) for card in pile if card]
        assert (len(position.columns), len(position.cells)) == (8, 4)
        assert len(set(cards) & set(DECK)) == len(cards) == 52 - position.cards_home
