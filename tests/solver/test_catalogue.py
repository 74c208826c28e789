from itertools import islice
from statistics import fmean

import pytest

from games.solver import catalogue
from games.solver.catalogue import HEADER, SHIPPED_DEALS, catalogue_row
from tests.solver.shipped import read_rows

ROWS = read_rows("deals/catalogue.csv")
FEWER_HEADER, *FEWER = read_rows(f"deals/{catalogue.FEWER_CELLS_FILE}")


def test_every_deal_has_a_row_and_only_11982_is_unrated():
    assert ROWS[0] == HEADER
    assert [int(row[0]) for row in ROWS[1:]] == list(range(1, SHIPPED_DEALS + 1))
    assert [row for row in ROWS if not all(row)] == [("11982", "", "", "")]


@pytest.mark.parametrize("number", [*range(1, SHIPPED_DEALS, 1_500), 11982, SHIPPED_DEALS])
def test_a_row_reproduces(number):
    assert catalogue_row(number) == ROWS[number]


def test_no_deal_is_shipped_for_two_numbers_of_cells():
    assert FEWER_HEADER == catalogue.FEWER_CELLS_HEADER
    numbers = {int(number) for number, _, _ in FEWER}
    assert len(numbers) == len(FEWER)
    assert min(numbers) > SHIPPED_DEALS


@pytest.mark.parametrize("cells", [3, 2, 1])
def test_deals_for_fewer_cells_reproduce(cells):
    rows = [row for row in FEWER if row[1] == str(cells)]
    assert len(rows) == catalogue.DEALS_FOR_EACH
    assert list(islice(catalogue.fewer_cells_rows(cells), 3)) == rows[:3]


def test_the_mean_par_is_at_most_33_6():
    assert fmean(int(par) for *_, par in ROWS[1:] if par) <= 33.6
