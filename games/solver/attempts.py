"""Searches with set limits, and the order in which they are tried."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.solver.compiling import Array
from games.solver.search import LIMITS, OUTCOME, UNKNOWN, search_each
from games.solver.weights import weights_named
from games.solver.workspace import Workspace, most_edges, workspace_for

# Each set of weights is tuned on the deals that the ones before it gave up on.
QUICK_BUDGETS = {"first": 150, "second": 200, "third": 400, "fourth": 1_200}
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


def deciding_attempts(budget: int) -> Iterator[Attempt]:
    """Ever larger searches, within the budget. One set of weights escapes where another sticks."""
    for scale in (1, 8):
        for name, nodes in QUICK_BUDGETS.items():
            if nodes * scale < budget:
                yield best_first(weights_named(name), nodes * scale)
    if (rescue := plain_beam(500, home_moves_count=True)).budget < budget:
        yield rescue
    yield best_first(weights_named("fourth"), budget)


def decide_each(starts: Array, budget: int) -> Array:
    """The verdict on each start, as a number."""
    verdicts = np.full(len(starts), UNKNOWN)
    for attempt in deciding_attempts(budget):
        undecided = np.flatnonzero(verdicts == UNKNOWN)
        if not len(undecided):
            break
        verdicts[undecided] = attempt.run(starts[undecided])[0]["verdict"]
    return verdicts
