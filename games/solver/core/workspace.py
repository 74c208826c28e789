"""The memory that a search works in, set aside before it starts."""

import threading
from typing import NamedTuple

import numpy as np

from games.solver.core.compiling import Array
from games.solver.core.edges import EDGE, MOST_EDGES
from games.solver.core.frontier import FRONTIER
from games.solver.core.nodes import BED, MOST_BEDS, NODE
from games.solver.core.seen import VISIT_COUNTERS

# Fresh memory is slow to touch, so a workspace of this many nodes is kept between searches.
KEPT_NODES = 150_000
_kept = threading.local()


class Workspace(NamedTuple):
    beds: Array
    nodes: Array
    edges: Array
    slots: Array
    frontiers: Array
    visits: Array
    column_costs: Array


def most_edges(nodes: int) -> int:
    """Only a cramped position needs a large search, and its nodes have few edges."""
    return min(16 * nodes, 6 * nodes + 1_000_000)


def workspace_for(nodes: int) -> Workspace:
    if nodes > KEPT_NODES:
        return _allocate(nodes)
    if not hasattr(_kept, "workspace"):
        _kept.workspace = _allocate(KEPT_NODES)
    workspace: Workspace = _kept.workspace
    return workspace


def _allocate(nodes: int) -> Workspace:
    return Workspace(
        np.empty(MOST_BEDS, BED),
        np.empty(nodes + 1, NODE),
        np.empty(most_edges(nodes) + MOST_EDGES, EDGE),
        np.empty(4 * nodes, np.int32),
        np.empty(2, FRONTIER),
        np.empty(VISIT_COUNTERS, np.uint8),
        np.empty(8, np.int64),
    )
