import csv
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import rules
from games.engine.formats.notation import NotationError, read_line, split_title, write_line
from games.engine.formats.numbers import parse_range
from games.engine.move import Move
from games.engine.rules.dealing import deal
from tests.harness.games import arrange


def ending(position, line):
    for move in line.moves:
        assert rules.is_legal(position, move)
        position = rules.play(position, move, autoplay=line.autoplay)[0]
    return position


def test_every_published_solution_wins_and_is_written_back_the_same(shared_data):
    with (shared_data / "solutions.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 219
    for row in rows:
        start = deal(int(row["deal"]))
        for text in (row["as_published"], row["as_published"].upper().replace(" ", "")):
            assert ending(start, read_line(start, text)).is_won, row["deal"]
        exact = read_line(start, row["with_run_lengths"])
        assert ending(start, exact).is_won
        assert write_line(start, exact.moves) == row["with_run_lengths"]


@pytest.mark.parametrize(
    "text", ["3a 32 7b", "3A\r\n32\t7B\n", "3a327b", " 3a,  32;\u00a07b.", "\ufeff3 a 3 2 7 b"]
)
def test_spacing_and_case_do_not_matter(text):
    assert read_line(deal(1), text).moves == (Move("2H", "a"), Move("8D", "2"), Move("8C", "b"))


def test_a_run_into_an_empty_column_carries_its_length_in_hexadecimal():
    position = arrange("KD QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S", "KC", rest_in=2)
    assert write_line(position, [Move("JH", "8")]) == "18va"
    assert read_line(position, "18VA").moves == (Move("JH", "8"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3a 32 1a", "Move 3, “1a”, is illegal. That free cell is taken."),
        ("3a b1", "Move 2, “b1”, is illegal. That pile is empty."),
        ("3a h1", "Move 2, .* never leaves a foundation"),
        ("3a 32v2", "Move 2, .* No run of 2"),
        ("3a 9z", "Move 2, “9z”, is not a move"),
        ("3a " * 2001, "at most 2,000 moves"),
    ],
    ids=range(6),
)
def test_a_fault_is_named_by_its_place(text, message):
    with pytest.raises(NotationError, match=message):
        read_line(deal(1), text)


def test_a_line_with_too_many_readings_is_refused():
    position = arrange("KS QH JS TH 9S 8H", "KC QD JC TD 9C 8D", "2C", rest_in=3)
    with pytest.raises(NotationError, match="too many ways"):
        read_line(position, "14 25 " + "46 64 57 75 " * 400)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Deal 617\n3a", 617),
        ("#617 3a", 617),
        ("GAME #617: from a friend\r\n3a", 617),
        ("3a", None),
    ],
)
def test_a_title_line_gives_the_deal(text, number):
    found, rest = split_title(text)
    assert (found, rest.strip()) == (number, "3a")


def test_a_title_is_not_sought_through_endless_space():
    # A pattern that backtracks would take hours over this.
    assert split_title("deal" + " " * 2_000_000 + "x")[0] is None


@given(st.integers(1, 10**9), st.booleans())
def test_a_written_line_reads_back(number, autoplay):
    chance, start = random.Random(number), deal(number)
    position, moves = start, []
    while len(moves) < 40 and (legal := rules.options(position).legal):
        card = chance.choice(sorted(legal))
        moves.append(Move(card, chance.choice(legal[card][:2])))
        position = rules.play(position, moves[-1], autoplay=autoplay)[0]
    text = write_line(start, moves, autoplay=autoplay)
    assert list(read_line(start, text, autoplay_off=not autoplay).moves) == moves


@given(st.text() | st.text("12345678abcdhv# \n"))
def test_any_text_is_read_or_refused(text):
    with suppress(NotationError):
        line = read_line(deal(1), split_title(text)[1])
        assert ending(deal(1), line)


@pytest.mark.parametrize(
    ("word", "numbers"), [("617", [617]), (" #617 ", [617]), ("3 - 5", [3, 4, 5])]
)
def test_numbers_and_ranges(word, numbers):
    assert list(parse_range(word)) == numbers


@pytest.mark.parametrize(
    ("word", "why"), [("0", "no deal"), ("5-3", "backwards"), ("1e3", "not a deal")]
)
def test_a_bad_range_says_why(word, why):
    with pytest.raises(ValueError, match=why):
        parse_range(word)
