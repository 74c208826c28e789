from collections import Counter

import pytest

from games.engine.shared.rules.position import Position
from games.solver import api, puzzles
from games.solver.core.lines import after
from tests.solver.shipped import PUZZLES, PUZZLES_HEADER, read_puzzle


def test_the_file_is_numbered_and_has_every_length_in_order():
    assert PUZZLES_HEADER == puzzles.HEADER
    numbers, deals, lengths, _, answers = zip(*PUZZLES, strict=True)
    lengths = list(map(int, lengths))
    assert list(map(int, numbers)) == list(range(1, len(PUZZLES) + 1))
    assert len(set(deals)) == len(deals)
    assert lengths == sorted(lengths) == [len(answer.split()) for answer in answers]
    assert Counter(lengths) == dict.fromkeys(puzzles.LENGTHS, puzzles.PUZZLES_FOR_EACH)


@pytest.mark.parametrize("row", PUZZLES[::75], ids=lambda row: row[0])
def test_a_puzzle_is_sound_and_reproduces(row, wins):
    position, answer = read_puzzle(row)
    assert wins(position, answer)
    assert api.line_within(position, len(answer) - 1).verdict == "unwinnable"
    assert len(api.line_within(position, len(answer)).moves) == len(answer)
    for click in puzzles.obvious_clicks(position):
        assert api.line_within(after(position, click), len(answer) - 1).verdict == "unwinnable"
    assert puzzles.puzzle_row(int(row[0]), puzzles.puzzle_from(int(row[1]), [len(answer)])) == row


def test_clicking_away_the_card_in_the_way_is_obvious():
    position = Position((("QS", "KS"), ("KH",), *[()] * 6), foundations=(13, 13, 12, 11))
    assert puzzles.obvious_clicks_win(position, 1)
    assert sorted(puzzles.first_moves(position)) == [
        ("KH", "a"),
        ("KH", "h"),
        ("KS", "3"),
        ("KS", "a"),
    ]
