"""Breadth-first over every edge, with no bound and no stages: what a proof must agree with."""

import numba

from games.solver.core import seen, starts
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.edges import follow, list_edges
from games.solver.core.nodes import set_up
from games.solver.core.workspace import workspace_for

LOST, TOO_LARGE = -1, -2


def fewest_moves(position, budget):
    return _search(starts.from_position(position), budget, workspace_for(budget))


@numba.njit
def _search(start, budget, workspace):
    beds, nodes, edges, slots = workspace[:4]
    table = slots[: seen.table_size(budget)]
    seen.forget_all(table)
    set_up(nodes[0], beds, start[0])
    seen.add(table, nodes, 0)
    first, end, moves = 0, 1, 0
    while first < end:
        origins, first, moves = range(first, end), end, moves + 1
        for origin in origins:
            for number in range(list_edges(nodes[origin], start[0].cells, 0, False, edges, 0)):
                edges[number].origin = origin
                if follow(nodes, beds, edges, number, end).home == ALL_CARDS:
                    return moves
                end += seen.add(table, nodes, end)
                if end == budget:
                    return TOO_LARGE
    return LOST
