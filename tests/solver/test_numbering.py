import pytest

from games.engine import rules
from games.engine.move import Move
from games.engine.rules.dealing import LAST_DEAL, deal
from games.engine.rules.position import Position
from games.solver import starts
from games.solver.numbering import deal_number

NUMBERS = [1, 617, 11982, 1 << 17, 1_000_000, 1_234_567_890, LAST_DEAL]


@pytest.mark.parametrize("number", NUMBERS)
def test_a_layout_gives_away_its_number(number):
    assert deal_number(deal(number)) == number


def test_other_layouts_have_no_number():
    first, second, *rest = deal(1).columns
    assert deal_number(Position((second, first, *rest))) is None
    assert deal_number(rules.make_move(deal(1), Move("6S", "a"))) is None


def test_dealing_many_at_once_matches_the_engine():
    for number, start in zip(NUMBERS, starts.from_deals(NUMBERS), strict=True):
        assert start == starts.from_position(deal(number))[0]
