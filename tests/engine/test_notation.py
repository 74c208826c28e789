import csv
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.formats.notation import IllegalMove, NotationError, read_line, write_line
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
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
    "text",
    [
        "3a 32 7b",
        "3A\r\n32\t7B\n",
        "3a327b",
        " 3a,  32;\u00a07b.",
        "\ufeff3 a 3 2 7 b",
        "1. 3a\n2. 32\n3) 7b",
        "Moves: 52\n3a 32 7b",
        "Time: 12:34\nSolution 1: 3a. 32. 7b.",
        "3-a, 3→2, 7->b",
        "Solution by Ann, 2026-12-31\nMoves: 3a 32 (the key move) 7b",
        "-=-=-=-\n\n3a 32 7b\nThis game is solveable.\n"
        "Total number of states checked is 1234.\nThis scan generated 56 states.",
    ],
)
def test_spacing_case_and_prose_do_not_matter(text):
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
        ("3a\nand then 32", "Move 2, “and”, is not a move"),
        ("3a\n9z", "Move 2, “9z”, is not a move"),
        ("Move a card from stack 2 to freecell 0", "There are no moves here"),
        ("3a " * 2001, "at most 2,000 moves"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_by_its_place(text, message):
    with pytest.raises(NotationError, match=message):
        read_line(deal(1), text)


def test_a_line_with_too_many_readings_is_refused():
    position = arrange("KS QH JS TH 9S 8H", "KC QD JC TD 9C 8D", "2C", rest_in=3)
    with pytest.raises(NotationError, match="too many ways"):
        read_line(position, "14 25 " + "46 64 57 75 " * 400)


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


@given(st.text() | st.text("12345678abcdhvf#:.-( \n"))
def test_any_text_is_read_or_refused(text):
    with suppress(NotationError):
        assert ending(deal(1), read_line(deal(1), text))


@given(st.lists(st.sampled_from(["3a", "32", "7b", "then", "play", *"\n:(),"]), max_size=9))
def test_prose_never_hides_a_move(words):
    with suppress(NotationError):
        moves = read_line(deal(1), " ".join(words)).moves
        assert len(moves) == sum(len(word) == 2 for word in words)


def test_an_illegal_move_leaves_the_moves_before_it():
    with pytest.raises(IllegalMove) as raised:
        read_line(deal(1), "3a 32 1a 7b")
    assert raised.value.legal == read_line(deal(1), "3a 32")


def test_f_is_home_too():
    assert read_line(arrange("KS", cells="KH"), "1F").moves == (Move("KS", "h"),)
