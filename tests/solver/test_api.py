import csv
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from games.engine.shared import rules
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.core import lines, starts
from games.solver.par import paths
from games.solver.results import Appraisal, Solution, is_typical, level_of
from games.solver.search.attempts import deciding_attempts

ROOT = Path(__file__).parents[2]
FEWEST_CELLS = ROOT.parent / "shared/data/fewest-free-cells.tsv"

WON = Position(((),) * 8, foundations=(13, 13, 13, 13))
SAFE_CARDS_WAITING = Position((("KS", "QS"), ("KH",), *[()] * 6), foundations=(13, 13, 12, 11))


@pytest.mark.parametrize(
    ("find", "autoplay"),
    [
        (api.solve, True),
        (api.shortest_line, True),
        (api.solve_without_autoplay, False),
        (partial(api.hint_line, autoplay=False), False),
    ],
)
@pytest.mark.parametrize("position", [deal(1), deal(2), deal(1941), SAFE_CARDS_WAITING])
def test_a_line_wins(position, find, autoplay, wins):
    found = find(position)
    assert found.verdict == "winnable"
    assert wins(position, found.moves, autoplay=autoplay)


def test_waiting_safe_cards_take_one_move_with_autoplay_and_one_each_without():
    assert len(api.hint_line(SAFE_CARDS_WAITING, autoplay=True).moves) == 1
    assert len(api.hint_line(SAFE_CARDS_WAITING, autoplay=False).moves) == 3


def test_a_won_position_needs_no_moves():
    assert api.solve(WON) == api.hint_line(WON, autoplay=False) == Solution("winnable", ())
    assert api.appraise(WON) == Appraisal("winnable", 100, 0, (), proved=True)


@pytest.mark.parametrize("autoplay", [True, False])
def test_there_is_a_hint_all_the_way_to_the_win(autoplay, wins):
    position = deal(617)
    for move in api.hint_line(position, autoplay=autoplay).moves:
        assert wins(position, api.hint_line(position, autoplay=autoplay).moves, autoplay=autoplay)
        position, _ = rules.play(position, move, autoplay=autoplay)


def test_a_line_without_autoplay_has_fewer_moves_in_all():
    deals = [deal(number) for number in range(1, 6)]
    plain = sum(52 + sum(move.to != "h" for move in api.solve(each).moves) for each in deals)
    assert sum(len(api.solve_without_autoplay(each).moves) for each in deals) < plain


@pytest.mark.parametrize(
    ("number", "best_known"), [(22369, 40), (285, 37), (31465, 50), (338741497, 58)]
)
def test_par_is_no_worse_than_the_best_known_line(number, best_known, wins):
    moves = api.par_line(deal(number)).moves
    assert len(moves) <= best_known
    assert wins(deal(number), moves)


def test_a_deal_that_misleads_every_quick_search_still_gets_a_short_hint():
    assert 0 < len(api.hint_line(deal(338741497), autoplay=True).moves) <= 60


def test_short_cuts_shorten_a_wandering_line(wins):
    start = starts.from_position(deal(1))
    first = paths.first_path(start, deciding_attempts(4, api.INTERACTIVE_BUDGET)).path
    shorter = paths.shortened(start, first).path
    assert len(shorter) < len(first)
    assert wins(deal(1), lines.winning_line(deal(1), shorter, autoplay=True))


@pytest.mark.parametrize(("cells", "number"), [(3, 1), (2, 2), (1, 1_100_001)])
def test_a_position_is_searched_with_its_own_cells(cells, number, wins):
    position = api.with_cells(deal(number), cells)
    assert api.verdict(position) == "winnable"
    for found in (api.solve(position), api.par_line(position)):
        assert wins(position, found.moves)
    for autoplay in (True, False):
        assert wins(position, api.hint_line(position, autoplay=autoplay).moves, autoplay=autoplay)
    lost = api.with_cells(deal(1), 2)
    assert api.solve(lost) == api.par_line(lost) == ("unwinnable", ())


def test_11982_is_proved_lost():
    position = deal(11982)
    assert api.verdict(position) == "unwinnable"
    assert api.solve(position) == api.hint_line(position, autoplay=True) == ("unwinnable", ())
    assert api.appraise(position) == Appraisal("unwinnable", None, None, ())


@pytest.mark.parametrize("budget", [1, 10, 5_000])
@pytest.mark.parametrize("find", [api.solve, api.solve_without_autoplay])
def test_running_out_of_budget_is_not_a_loss(budget, find):
    assert find(deal(11982), budget=budget) == ("unknown", ())


def test_a_line_uses_only_the_cells_allowed(wins):
    assert api.solve(deal(1), cells=2).verdict == "unwinnable"
    assert wins(api.with_cells(deal(1), 3), api.solve(deal(1), cells=3).moves)


def test_held_cards_must_fit_in_the_cells_allowed():
    position = Position(((),) * 8, (None, "KS", None, "KH"), (13, 13, 12, 12))
    assert api.with_cells(position, 2).cells == ("KS", "KH")
    with pytest.raises(ValueError, match="uses 2 of its free cells"):
        api.solve(position, cells=1)


def test_a_line_that_the_engine_rejects_is_never_returned(monkeypatch):
    monkeypatch.setattr(lines.rules, "is_legal", lambda position, move: False)
    with pytest.raises(lines.FalseWin):
        api.solve(deal(1))


def test_many_deals_are_decided_in_order():
    verdicts = api.deal_verdicts(range(11_900, 12_000))
    assert verdicts == ["winnable"] * 82 + ["unwinnable"] + ["winnable"] * 17


@pytest.mark.skipif(not FEWEST_CELLS.exists(), reason="needs ../shared/data")
def test_verdicts_match_the_published_fewest_cells():
    with FEWEST_CELLS.open() as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:81]
    for cells in range(4):
        expected = ["winnable" if int(fewest) <= cells else "unwinnable" for _, fewest in rows]
        assert api.deal_verdicts([int(number) for number, _ in rows], cells=cells) == expected


def test_an_appraisal_depends_only_on_the_position(wins):
    first = api.appraise(deal(617))
    api.appraise(deal(1))
    assert api.appraise(deal(617)) == first
    assert first.par == len(first.moves)
    assert wins(deal(617), first.moves)


@pytest.mark.parametrize(
    ("rating", "level", "typical"),
    [
        (0, "hard", True),
        (24, "hard", False),
        (25, "normal", False),
        (50, "normal", True),
        (74, "normal", False),
        (75, "easy", False),
        (100, "easy", True),
    ],
)
def test_bands(rating, level, typical):
    assert (level_of(rating), is_typical(rating)) == (level, typical)


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=True)


def test_results_can_be_imported_without_numba_or_numpy():
    run_python("import sys, games.solver.results; assert not {'numba', 'numpy'} & set(sys.modules)")


def test_compiling_needs_nowhere_to_write():
    run_python(
        "from games.solver.core.compiling import entry_point; assert entry_point(lambda: 7)() == 7",
        # This locator finds no folder unless NUMBA_CACHE_DIR names one.
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CACHE_DIR="",
    )
