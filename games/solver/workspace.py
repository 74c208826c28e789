"""The memory that a search works in, set aside before it starts."""

import threading
from typing import NamedTuple

import numpy as np

from games.solver.board import BED, BOARD, MOST_BEDS
from games.solver.compiling import Array
from games.solver.frontier import FRONTIER
from games.solver.seen import VISIT_COUNTERS
from games.solver.steps import MOST_STEPS, STEP

STEPS_PER_BOARD = 16
# Fresh memory is slow to touch, so a workspace of this many boards is kept between searches.
_KEPT_BOARDS = 150_000
_kept = threading.local()


class Workspace(NamedTuple):
    beds: Array
    boards: Array
    steps: Array
    slots: Array
    frontiers: Array
    visits: Array
    column_costs: Array


def workspace_for(boards: int) -> Workspace:
    if boards > _KEPT_BOARDS:
        return _allocate(boards)
    if not hasattr(_kept, "workspace"):
        _kept.workspace = _allocate(_KEPT_BOARDS)
    workspace: Workspace = _kept.workspace
    return workspace


def _allocate(boards: int) -> Workspace:
    return Workspace(
        np.empty(MOST_BEDS, BED),
        np.empty(boards + 1, BOARD),
        np.empty(boards * STEPS_PER_BOARD + MOST_STEPS, STEP),
        np.empty(4 * boards, np.int32),
        np.empty(2, FRONTIER),
        np.empty(VISIT_COUNTERS, np.uint8),
        np.empty(8, np.int64),
    )
