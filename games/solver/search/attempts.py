"""Searches with set limits, and the order in which they are tried."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.engine.shared.rules.position import STANDARD_CELLS
from games.solver.core.compiling import Array
from games.solver.core.workspace import KEPT_NODES, Workspace, most_edges, workspace_for
from games.solver.search.best_first import LIMITS, OUTCOME, UNKNOWN, search_each
from games.solver.search.weights import weights_named

# Each set of weights is tuned on the deals that the ones before it gave up on.
QUICK_BUDGETS = {"first": 150, "second": 200, "third": 400, "fourth": 1_200}
# By the number of cells: a set that is tuned for it, and its first budget.
FEWER_CELLS_BUDGETS = {3: ("three_cells", 400), 2: ("two_cells", 900)}
# A smaller search is out for a quick win, and does not try to prove a loss.
_THOROUGH_FROM = 1_000
# A beam that has not won in this many rounds is unlikely to.
_MOST_ROUNDS = 70


class Attempt(NamedTuple):
    weights: Array
    budget: int
    width: int
    move_cost: int = 0
    home_move_cost: int = 0
    hasty: bool = False

    def run(self, starts: Array) -> tuple[Array, Workspace]:
        """The outcome for each start, and the workspace as the last search left it."""
        limits = np.array([(*self[1:], most_edges(self.budget))], LIMITS)
        workspace = workspace_for(self.budget)
        outcomes = np.empty(len(starts), OUTCOME)
        search_each(starts, self.weights, limits, workspace, outcomes)
        return outcomes, workspace


def best_first(weights: Array, budget: int) -> Attempt:
    return Attempt(weights, budget, width=budget, hasty=budget < _THOROUGH_FROM)


def plain_beam(width: int, *, home_moves_count: bool) -> Attempt:
    """A search for a short line, by the cheap score alone.

    Every line takes the same cards home, so those moves matter only as the player's own effort,
    where autoplay might have made them instead.
    """
    weights = weights_named("par" if home_moves_count else "short")
    return Attempt(weights, width * _MOST_ROUNDS, width, 1, home_move_cost=int(home_moves_count))


def deciding_attempts(cells: int, budget: int) -> Iterator[Attempt]:
    """Ever larger searches, within the budget. Different weights fail on different deals."""
    last = weights_named("fourth")
    if cells < STANDARD_CELLS:
        name, nodes = FEWER_CELLS_BUDGETS[max(cells, 2)]
        own = weights_named(name)
        attempts = [best_first(own, nodes), best_first(last, 1_200), best_first(own, 8_000)]
    else:
        attempts = [
            best_first(weights_named(name), nodes * scale)
            for scale in (1, 8)
            for name, nodes in QUICK_BUDGETS.items()
        ]
    # Most proofs fit in the workspace that is kept, and a larger one is slow to set up.
    attempts += [plain_beam(500, home_moves_count=True), best_first(last, KEPT_NODES)]
    yield from (attempt for attempt in attempts if attempt.budget < budget)
    yield best_first(last, budget)


def decide_each(starts: Array, budget: int) -> Array:
    """The verdict on each start, as a number. They must have the same number of cells."""
    verdicts = np.full(len(starts), UNKNOWN)
    for attempt in deciding_attempts(int(starts["cells"].max(initial=0)), budget):
        undecided = np.flatnonzero(verdicts == UNKNOWN)
        if not len(undecided):
            break
        verdicts[undecided] = attempt.run(starts[undecided])[0]["verdict"]
    return verdicts
