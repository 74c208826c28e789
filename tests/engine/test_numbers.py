import pytest

from games.engine.formats.lists import read_deals, read_list
from games.engine.formats.numbers import read_number, read_range


@pytest.mark.parametrize(
    "text", ["11982", " #11982 ", "11,982", "Deal 11 982", "MS game no. 11.982", "11982.0"]
)
def test_one_number_however_it_is_typed(text):
    assert read_number(text) == 11982
    assert list(read_range(text)) == [11982]


def test_ranges():
    assert read_deals("3 - 5,#7") == [range(3, 6), range(7, 8)]
    assert read_range("1-32,000") == range(1, 32001)


@pytest.mark.parametrize(
    ("word", "why"), [("0", "no deal"), ("5-3", "backwards"), ("1e3", "not a deal")]
)
def test_a_bad_range_says_why(word, why):
    for read in (read_range, read_deals):
        with pytest.raises(ValueError, match=why):
            read(word)


@pytest.mark.parametrize("scrap", [" ", ",", "# ", "deal ", "ms ", "(", "1 (", ",000", "a, "])
def test_no_long_line_makes_a_list_backtrack(scrap):
    # A pattern that backtracks would take minutes over each of these.
    assert list(read_list(["x" + scrap * 50_000 + "!", "1 " + scrap * 50_000 + "!"]))
