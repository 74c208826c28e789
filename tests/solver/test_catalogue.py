import csv
from pathlib import Path

import pytest

from games.solver.catalogue import HEADER, SHIPPED_DEALS, catalogue_row

with (Path(__file__).parents[2] / "games/deals/catalogue.csv").open() as file:
    ROWS = [tuple(row) for row in csv.reader(file)]


def test_every_deal_has_a_row_and_only_11982_is_unrated():
    assert ROWS[0] == HEADER
    assert [int(row[0]) for row in ROWS[1:]] == list(range(1, SHIPPED_DEALS + 1))
    assert [row for row in ROWS if not all(row)] == [("11982", "", "", "")]


@pytest.mark.parametrize("number", [*range(1, SHIPPED_DEALS, 1_500), 11982, SHIPPED_DEALS])
def test_a_row_reproduces(number):
    assert catalogue_row(number)[:3] == ROWS[number][:3]
