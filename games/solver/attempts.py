"""Searches with set limits, and the order in which they are tried."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from games.solver.compiling import Array
from games.solver.search import LIMITS, OUTCOME, UNKNOWN, search_each
from games.solver.weights import weights_named
from games.solver.workspace import Workspace, workspace_for

# A beam that has not won in this many rounds is unlikely to.
_MOST_ROUNDS = 70


class Attempt(NamedTuple):
    weights: Array
    budget: int
    width: int
    move_cost: int = 0
    home_move_cost: int = 0

    def run(self, starts: Array) -> tuple[Array, Workspace]:
        """The outcome for each start, and the workspace as the last search left it."""
        limits = np.array([(self.budget, self.width, self.move_cost, self.home_move_cost)], LIMITS)
        workspace = workspace_for(self.budget)
        outcomes = np.empty(len(starts), OUTCOME)
        search_each(starts, self.weights, limits, workspace, outcomes)
        return outcomes, workspace


def best_first(weights: Array, budget: int) -> Attempt:
    return Attempt(weights, budget, width=budget)


def beam(width: int, *, autoplay: bool) -> Attempt:
    """Without autoplay every line has the same moves home, so only the others are counted."""
    weights = weights_named("par" if autoplay else "short")
    return Attempt(weights, width * _MOST_ROUNDS, width, move_cost=1, home_move_cost=int(autoplay))


def deciding_attempts(budget: int) -> Iterator[Attempt]:
    """Ever larger searches, none over the budget. What traps one set of weights seldom traps all."""
    for name, boards in (
        ("quick", 400),
        ("second", 600),
        ("third", 1_500),
        ("quick", 4_000),
        ("second", 8_000),
        ("third", 20_000),
    ):
        if boards < budget:
            yield best_first(weights_named(name), boards)
    if (rescue := beam(500, autoplay=True)).budget < budget:
        yield rescue
    yield best_first(weights_named("quick"), budget)


def decide_each(starts: Array, budget: int) -> Array:
    """The verdict on each start, as a number."""
    verdicts = np.full(len(starts), UNKNOWN)
    for attempt in deciding_attempts(budget):
        undecided = np.flatnonzero(verdicts == UNKNOWN)
        if not len(undecided):
            break
        verdicts[undecided] = attempt.run(starts[undecided])[0]["verdict"]
    return verdicts
