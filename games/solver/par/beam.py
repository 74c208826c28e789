"""Beam search for a line with few of the player's moves. It finds wins, and proves nothing.

In each round, the cheap score of `scoring` picks the moves worth trying, the network estimates the
nodes that they lead to, and the best `width` of those go on to the next round.
"""

import math

from games.solver.core import frontier, seen
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array, Record, entry_point, fill, inlined
from games.solver.core.edges import follow, list_edges, resting_cards
from games.solver.core.nodes import set_up
from games.solver.core.workspace import Workspace
from games.solver.par.network import ONE_MOVE, Network, estimate, learn_beds
from games.solver.search.scoring import estimate_edges, score_beds

# How many nodes the network estimates for each one that is kept.
TRIALS = 4
# Nodes with the same cards buried tend to fail together, so each is marked down by this much times
# the square root of the number of better ones.
_CROWDING = ONE_MOVE // 5
_NO_ESTIMATE = 1 << 30


@entry_point
def search_beam(
    starts: Array,
    weights: Array,
    network: Network,
    width: int,
    budget: int,
    recent: Array,
    workspace: Workspace,
) -> int:
    """Returns the number of the last node, which is won if any is.

    `recent` is a table for the fingerprints of nodes already made. Its length is a power of two.
    """
    beds, nodes, edges = workspace[:3]
    cells = starts[0].cells
    bed_count = set_up(nodes[0], beds, starts[0])
    score_beds(beds, bed_count, weights[0])
    learn_beds(network, beds, bed_count)
    fill(recent, 0)
    _is_new(recent, seen.fingerprint(nodes[0]))
    # The edge to a kept node has that node's number. Edges on trial come after the budget.
    nodes[0].edge = edges[0].origin = edges[0].estimate = 0
    first, end = 0, 1
    while first < end and end + width <= budget and nodes[end - 1].home != ALL_CARDS:
        _queue_edges(first, end, budget, cells, weights[0], workspace)
        untried, tried = workspace.frontiers[0], workspace.frontiers[1]
        frontier.clear(tried)
        trials = width * TRIALS
        while untried.waiting and trials:
            number = frontier.pop(untried, edges)
            child = follow(nodes, beds, edges, number, end)
            if child.home == ALL_CARDS:
                return end
            if _is_new(recent, seen.fingerprint(child)):
                trials -= 1
                edges[number].estimate = estimate(network, child, cells, beds)
                if not tried.waiting:
                    frontier.centre_on(edges, edges[number].estimate)
                frontier.push(tried, edges, number)
        first, end = end, _keep_best(end, width, workspace)
    return end - 1


@inlined
def _queue_edges(
    first: int, end: int, edge_count: int, cells: int, weights: Record, workspace: Workspace
) -> None:
    """Fill the first frontier. An edge gets its origin's estimate, plus its lag behind the best."""
    _, nodes, edges = workspace[:3]
    untried = workspace.frontiers[0]
    frontier.clear(untried)
    frontier.centre_on(edges, edges[first].estimate)
    for origin in range(first, end):
        resting = resting_cards(nodes, edges, origin) if origin else 0
        listed = list_edges(nodes[origin], cells, resting, False, edges, edge_count)
        estimate_edges(nodes[origin], cells, weights, workspace, edge_count, listed)
        best = _NO_ESTIMATE
        for number in range(edge_count, listed):
            best = min(best, edges[number].estimate)
        for number in range(edge_count, listed):
            edge = edges[number]
            edge.origin = origin
            edge.estimate = edges[origin].estimate + (edge.estimate - best) * 3 // 2
            frontier.push(untried, edges, number)
        edge_count = listed


@inlined
def _keep_best(end: int, width: int, workspace: Workspace) -> int:
    """Make nodes, from `end` on, of the best edges in the second frontier. Returns the new end."""
    beds, nodes, edges = workspace[:3]
    ranked, tried = workspace.frontiers[0], workspace.frontiers[1]
    frontier.clear(ranked)
    fill(workspace.visits, 0)
    while tried.waiting:
        number = frontier.pop(tried, edges)
        better = seen.visit(workspace.visits, follow(nodes, beds, edges, number, end))
        crowding = int(_CROWDING * math.sqrt(better))
        edges[number].estimate += crowding
        frontier.push(ranked, edges, number)
        edges[number].estimate -= crowding
    for _ in range(min(width, ranked.waiting)):
        edges[end] = edges[frontier.pop(ranked, edges)]
        follow(nodes, beds, edges, end, end)
        end += 1
    return end


@inlined
def _is_new(recent: Array, fingerprint: int) -> bool:
    """A newer fingerprint replaces an older one, so now and then a node is made twice."""
    slot = fingerprint >> 32 & len(recent) - 1
    is_new: bool = recent[slot] != fingerprint
    recent[slot] = fingerprint
    return is_new
