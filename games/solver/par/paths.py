"""Finds short paths to a win. A path is an array of edges, which the engine has not yet checked."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array
from games.solver.core.edges import EDGE
from games.solver.core.workspace import Workspace, workspace_for
from games.solver.par.beam import TRIALS, search_beam
from games.solver.par.network import ONE_MOVE, Network, network_with, trained_weights
from games.solver.par.shortcuts import search_near
from games.solver.results import Verdict
from games.solver.search.attempts import Attempt, deciding_attempts, plain_beam
from games.solver.search.best_first import VERDICTS
from games.solver.search.weights import weights_named

# After a beam finds no win or a poor one, the next is this many times as wide.
_WIDENING = 4
# A beam may keep this many times its width in all.
MOST_ROUNDS = 100
# A path that is still this many moves over a fair length shows that the network is misled.
_MISLED_SLACK = 18
_SECOND_OPINION_WIDTH = 4_000
_SHORTCUT_BUDGET = 50_000


class Effort(NamedTuple):
    # Of the first beam.
    width: int
    # For each wider beam, how many moves over a fair length call for it.
    slacks: tuple[float, ...]


class Found(NamedTuple):
    verdict: Verdict
    path: Array = np.empty(0, EDGE)


def first_path(start: Array, attempts: Iterable[Attempt]) -> Found:
    """From the first attempt that reaches a verdict."""
    for attempt in attempts:
        outcomes, workspace = attempt.run(start)
        code, nodes, _ = outcomes.item(0)
        if VERDICTS[code] == "winnable":
            return Found("winnable", _path_to(workspace, nodes - 1))
        if VERDICTS[code] == "unwinnable":
            return Found("unwinnable")
    return Found("unknown")


def short_path(start: Array, effort: Effort, budget: int) -> Found:
    """From a beam, and then from wider ones for as long as the best path looks poor."""
    width = effort.width
    found = beam_path(start, width, budget)
    if found.verdict != "winnable":
        found, width = _rescue(start, width, budget)
    if found.verdict == "unknown":
        return _second_opinion(start, found, budget)
    if len(found.path) <= 1:
        return found
    # A longer game has more room for improvement, so an eighth of the estimate is left out.
    fair_length = _expected_moves(start) * 7 / 8
    for times, slack in enumerate(effort.slacks, 1):
        wider = effort.width * _WIDENING**times
        if wider > width and len(found.path) >= fair_length + slack:
            found = _shorter(found, beam_path(start, wider, budget))
    if len(found.path) >= fair_length + _MISLED_SLACK:
        return _second_opinion(start, found, budget)
    return found


def _rescue(start: Array, width: int, budget: int) -> tuple[Found, int]:
    """For a start that defeats a beam of this width. Also returns the last width tried."""
    decided = first_path(start, deciding_attempts(int(start["cells"][0]), budget))
    if decided.verdict != "winnable":
        return decided, width
    while width * _WIDENING * MOST_ROUNDS <= budget:
        width *= _WIDENING
        if (found := beam_path(start, width, budget)).verdict == "winnable":
            return found, width
    return shortened(start, decided.path), width


def _second_opinion(start: Array, found: Found, budget: int) -> Found:
    """Where the network is badly misled, a search without it often is not."""
    other = plain_beam(_SECOND_OPINION_WIDTH, home_moves_count=False)
    if other.budget <= budget:
        found = _shorter(found, first_path(start, [other]))
    return shortened(start, found.path) if found.verdict == "winnable" else found


def _shorter(found: Found, other: Found) -> Found:
    return min(found, other, key=lambda each: len(each.path) or math.inf)


def _expected_moves(start: Array) -> float:
    """By the network's estimate after the best first move, which must not win."""
    _, workspace = run_beam(start, network_with(trained_weights()), 1)
    return 1 + int(workspace.edges[1]["estimate"]) / ONE_MOVE


def beam_path(start: Array, width: int, budget: int) -> Found:
    if width * MOST_ROUNDS > budget:
        return Found("unknown")
    last, workspace = run_beam(start, network_with(trained_weights()), width)
    if workspace.nodes[last]["home"] != ALL_CARDS:
        return Found("unknown")
    return Found("winnable", _path_to(workspace, last))


def run_beam(start: Array, network: Network, width: int) -> tuple[int, Workspace]:
    """The number of the last node, and the workspace as the search left it."""
    budget = width * MOST_ROUNDS
    recent = np.empty(4 << (width * TRIALS).bit_length(), np.int64)
    workspace = workspace_for(budget)
    weights = weights_named("par")
    return search_beam(start, weights, network, width, budget, recent, workspace), workspace


def shortened(start: Array, path: Array, budget: int = _SHORTCUT_BUDGET) -> Found:
    """A winning path, with short cuts taken until none is found."""
    budget += len(path)
    workspace = workspace_for(budget)
    while len(shorter := _path_to(workspace, search_near(start, path, budget, workspace))) < len(
        path
    ):
        path = shorter
    return Found("winnable", path)


def _path_to(workspace: Workspace, node: int) -> Array:
    arrivals, origins = workspace.nodes["edge"], workspace.edges["origin"]
    numbers = []
    while node:
        numbers.append(arrivals[node])
        node = origins[numbers[-1]]
    return workspace.edges[numbers[::-1]]
