import pytest

from games.engine.numbering import deal_number
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import LAST_DEAL, deal
from games.engine.shared.rules.position import Position


# As make-microsoft-freecell-board prints them.
@pytest.mark.parametrize(
    ("number", "first_column"),
    [
        (2147483648, "QH 3H 7D 4D TS QD 6D"),
        (3000000000, "8D TS JS TD JH JD JC"),
        (4294967295, "JS QH TC 7S KC 3H QS"),
        (4294967296, "TS 3S KC 4H 9H 3H 4D"),
        (8589934591, "TC 8S 8C 6C 5H 5C 9C"),
    ],
)
def test_freecell_pros_deals(number, first_column):
    assert " ".join(deal(number).columns[0]) == first_column


@pytest.mark.parametrize(
    "number", [1, 617, 1 << 17, 2**31 - 1, 2**31, 3 * 10**9, 2**32, 7 * 10**9, LAST_DEAL]
)
def test_a_layout_gives_away_its_number(number):
    assert deal_number(deal(number)) == number


def test_other_layouts_have_no_number():
    first, second, *rest = deal(1).columns
    assert deal_number(Position((second, first, *rest))) is None
    assert deal_number(rules.make_move(deal(1), Move("6S", "a"))) is None
