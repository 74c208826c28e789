"""Tunes the solver's weights with CMA-ES: python -m benchmarks.tune_solver NAME

It starts from the set of that name in games/solver/weights.json, and writes the result over it.
It sees only deals above two million, so every published figure is from deals it has not seen.
"""

import argparse
import json
from collections.abc import Callable

import cma  # type: ignore[import-untyped]
import numpy as np

from games.solver.core import starts
from games.solver.core.compiling import Array
from games.solver.search.attempts import (
    FEWER_CELLS_BUDGETS,
    QUICK_BUDGETS,
    Attempt,
    best_first,
    decide_each,
    plain_beam,
)
from games.solver.search.best_first import UNKNOWN, WINNABLE
from games.solver.search.weights import WEIGHTS, WEIGHTS_FILE, weights_named

TRAINING_DEALS = range(2_000_001, 2**31)
POPULATION = 24
# Features that are multiplied by a rank or a length need finer steps than the others.
FINE_FEATURES = (
    "buried_rank_gap",
    "buried_low_base",
    "low_base",
    "held_rank",
    "buried_over_lower",
    "buried_over_any",
    "buried_rank",
    "familiar",
    "due_cover",
    "covering_card",
)

Sampler = Callable[[np.random.Generator], Array]
Loss = Callable[[Array, Array], float]


def any_deals(count: int, cells: int = 4) -> Sampler:
    return lambda random: starts.from_deals(
        random.integers(TRAINING_DEALS.start, TRAINING_DEALS.stop, count), cells
    )


def deals_that_defeat(earlier: list[Attempt], count: int) -> Sampler:
    hard = any_deals(100_000 * len(earlier))(np.random.default_rng(0))
    for attempt in earlier:
        hard = hard[attempt.run(hard)[0]["verdict"] == UNKNOWN]
    return lambda random: random.choice(hard, count, replace=False)


def winnable_deals(count: int, cells: int) -> Sampler:
    """No weights make a proof of loss shorter."""
    deals = any_deals(2_500, cells)(np.random.default_rng(0))
    deals = deals[decide_each(deals, 4_000) == WINNABLE]
    return lambda random: random.choice(deals, count, replace=False)


def effort(budget: int) -> Loss:
    """Nodes reached. A search that gives up is also charged for the attempts that must follow."""

    def loss(weights: Array, deals: Array) -> float:
        outcomes, _ = best_first(weights, budget).run(deals)
        return float(np.mean(outcomes["nodes"] + 2 * budget * (outcomes["verdict"] == UNKNOWN)))

    return loss


def length(search: Attempt) -> Loss:
    """The moves in a beam's line, or many if it finds none."""

    def loss(weights: Array, deals: Array) -> float:
        outcomes, _ = search._replace(weights=weights).run(deals)
        return float(np.mean(np.where(outcomes["verdict"] == WINNABLE, outcomes["rounds"], 50)))

    return loss


def goal(name: str) -> tuple[Sampler, Loss]:
    for cells, (own, budget) in FEWER_CELLS_BUDGETS.items():
        if name == own:
            return winnable_deals(50_000 // budget, cells), effort(budget)
    if name not in QUICK_BUDGETS:
        return any_deals(50), length(plain_beam(30, home_moves_count=name == "par"))
    names = list(QUICK_BUDGETS)
    earlier = [
        best_first(weights_named(each), QUICK_BUDGETS[each]) for each in names[: names.index(name)]
    ]
    count = 80_000 // QUICK_BUDGETS[name]
    return deals_that_defeat(earlier, count) if earlier else any_deals(count), effort(
        QUICK_BUDGETS[name]
    )


def tune(name: str, initial: Array, generations: int, spread: float) -> Array:
    sample, loss = goal(name)
    scales = np.full(1, 1, WEIGHTS)
    for feature in WEIGHTS.names or ():
        scales[feature] = 1 if feature in FINE_FEATURES else 4
    scale = scales.view(np.int64)

    def as_weights(vector: Array) -> Array:
        weights: Array = np.rint(vector * scale).astype(np.int64).view(WEIGHTS)
        return weights

    options = {"popsize": POPULATION, "seed": 1, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(initial.view(np.int64) / scale, spread, options)
    random = np.random.default_rng(list(initial.tobytes()))
    for generation in range(generations):
        # Fresh deals each generation, so that nothing is learnt by heart.
        deals = sample(random)
        candidates = strategy.ask()
        losses = [loss(as_weights(candidate), deals) for candidate in candidates]
        strategy.tell(candidates, losses)
        if generation % 10 == 0:
            print(f"Generation {generation}: median loss {np.median(losses):.2f}", flush=True)
    return as_weights(strategy.mean)


def save(name: str, weights: Array) -> None:
    sets = json.loads(WEIGHTS_FILE.read_text())
    sets[name] = {feature: weights[feature][0].tolist() for feature in WEIGHTS.names or ()}
    WEIGHTS_FILE.write_text(json.dumps(sets, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune one of the solver's sets of weights.")
    parser.add_argument("name", choices=list(json.loads(WEIGHTS_FILE.read_text())))
    parser.add_argument("--start-from", help="another set to start from")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--spread", type=float, default=2, help="the size of the first changes")
    arguments = parser.parse_args()
    initial = weights_named(arguments.start_from or arguments.name)
    save(arguments.name, tune(arguments.name, initial, arguments.generations, arguments.spread))


if __name__ == "__main__":
    main()
