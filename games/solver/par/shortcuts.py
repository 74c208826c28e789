"""Shortens a winning path: collects the nodes near it, and finds the shortest way through them."""

from games.solver.core import seen
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array, entry_point, inlined
from games.solver.core.edges import follow, list_edges
from games.solver.core.nodes import set_up
from games.solver.core.workspace import Workspace

_UNREACHED = -1


@entry_point
def search_near(starts: Array, path: Array, budget: int, workspace: Workspace) -> int:
    """Returns the number of the won node. The budget must be more than the length of the path."""
    beds, nodes, edges, slots = workspace[:4]
    cells, table = starts[0].cells, slots[: seen.table_size(budget)]
    seen.forget_all(table)
    set_up(nodes[0], beds, starts[0])
    seen.add(table, nodes, 0)
    for number in range(len(path)):
        edges[number] = path[number]
        edges[number].origin = number
        follow(nodes, beds, edges, number, number + 1)
        seen.add(table, nodes, number + 1)

    origin, end = 0, len(path) + 1
    while origin < end < budget:
        for number in range(list_edges(nodes[origin], cells, 0, False, edges, 0)):
            if end < budget:
                edges[number].origin = origin
                follow(nodes, beds, edges, number, end)
                end += seen.add(table, nodes, end)
        origin += 1
    return _breadth_first(cells, end, table, workspace)


@inlined
def _breadth_first(cells: int, end: int, table: Array, workspace: Workspace) -> int:
    """Search only the nodes in the table. The edge to each has its number, and links the queue."""
    beds, nodes, edges = workspace[:3]
    for number in range(1, end):
        nodes[number].edge = _UNREACHED
    nodes[0].edge = origin = last = 0
    while nodes[origin].home != ALL_CARDS:
        for number in range(end, list_edges(nodes[origin], cells, 0, False, edges, end)):
            edges[number].origin = origin
            follow(nodes, beds, edges, number, end)
            known = table[seen.find(table, nodes, end)]
            if known != seen.VACANT and nodes[known].edge == _UNREACHED:
                # Copied, because the known node may have its columns in another order.
                nodes[known], edges[known] = nodes[end], edges[number]
                nodes[known].edge = edges[last].next = known
                last = known
        origin = edges[origin].next
    return origin
