from itertools import islice
from statistics import fmean

import pytest

from games.engine.formats.notation import read_line
from games.engine.shared.rules.dealing import deal
from games.solver import api, catalogue
from games.solver.catalogue import HEADER, SHIPPED_DEALS, complete
from games.solver.tools.data_files import read_entries
from tests.solver.shipped import CATALOGUE, FEWER_CELLS

WINNABLE = [entry for entry in CATALOGUE + FEWER_CELLS if entry["par"]]


def position_of(entry):
    return deal(int(entry["deal"]), int(entry.get("cells", 4)))


def test_every_deal_has_a_row_and_only_11982_has_no_par():
    assert tuple(CATALOGUE[0]) == HEADER
    assert [int(entry["deal"]) for entry in CATALOGUE] == list(range(1, SHIPPED_DEALS + 1))
    assert len(WINNABLE) == len(CATALOGUE) + len(FEWER_CELLS) - 1
    assert {*CATALOGUE[11981].values()} == {"11982", ""}
    for entry in WINNABLE:
        assert len(entry["line"].split()) == int(entry["par"])
        assert entry["proved"] == ("no" if entry["budget"] else "yes")


@pytest.mark.parametrize("entry", WINNABLE[::1_500], ids=lambda entry: entry["deal"])
def test_a_row_reproduces(entry):
    found = catalogue.searched({key: entry[key] for key in ("deal", "cells") if key in entry}, 5)
    assert found.get("rating") == entry.get("rating")
    assert found.get("level") == entry.get("level")
    assert int(found["par"]) >= int(entry["par"])
    if found["proved"] == "yes":
        assert (found["par"], "yes") == (entry["par"], entry["proved"])


def test_the_lines_win(wins):
    for entry in WINNABLE[::40]:
        assert wins(position_of(entry), read_line(position_of(entry), entry["line"]).moves)


def test_no_deal_is_shipped_for_two_numbers_of_cells():
    assert tuple(FEWER_CELLS[0]) == catalogue.FEWER_CELLS_HEADER
    numbers = {int(entry["deal"]) for entry in FEWER_CELLS}
    assert len(numbers) == len(FEWER_CELLS)
    assert min(numbers) > SHIPPED_DEALS


@pytest.mark.parametrize(("cells", "first"), catalogue.FIRST_DEAL_WITH.items())
def test_the_deals_for_fewer_cells_are_the_first_that_can_be_won(cells, first):
    numbers = [entry["deal"] for entry in FEWER_CELLS if entry["cells"] == str(cells)]
    assert len(numbers) == catalogue.DEALS_FOR_EACH
    found = islice(catalogue.fewer_cells_deals(cells, first), 3)
    assert [entry["deal"] for entry in found] == numbers[:3]


def test_most_pars_are_proved_and_their_mean_is_at_most_33_3():
    assert fmean(entry["proved"] == "yes" for entry in CATALOGUE) >= 0.75
    assert fmean(int(entry["par"]) for entry in CATALOGUE if entry["par"]) <= 33.3


def test_a_run_that_is_stopped_carries_on_and_a_larger_budget_proves_more(tmp_path, monkeypatch):
    file, deals = tmp_path / "deals.csv", [{"deal": str(n)} for n in (2100019, 11982, 2100016)]
    asked = []

    def search_two(workers, search, entries, ahead):
        for entry in entries:
            asked.append(entry["deal"])
            yield search(entry)
            if len(asked) == 2:
                raise KeyboardInterrupt

    def run(budget):
        known = read_entries(file)
        complete(file, HEADER, known + deals[len(known) :], budget, jobs=1)
        return [entry["proved"] for entry in read_entries(file)]

    monkeypatch.setattr(catalogue, "in_order", search_two)
    with pytest.raises(KeyboardInterrupt):
        run(1)
    assert run(1) == run(1) == ["yes", "", "no"]
    assert run(8) == ["yes", "", "yes"]
    assert asked == ["2100019", "11982", "2100016", "2100016"]


def test_a_par_never_rises():
    position = deal(2_100_010)
    best = catalogue.searched({"deal": "2100010"}, 2)
    assert int(best["par"]) < len(api.par_line(position).moves)
    assert catalogue.searched(best | {"proved": "no"}, 0)["line"] == best["line"]


def test_a_stored_line_that_refutes_a_proof_stops_the_run():
    with pytest.raises(RuntimeError, match="refutes a proof"):
        catalogue.searched({"deal": "2100019", "par": "29", "line": "1a"}, 1)
