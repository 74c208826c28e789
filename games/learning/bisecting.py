"""Where along a line a game was lost. A lost game stays lost, so a binary search finds it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from games.engine.shared.rules.position import Position
from games.solver.results import Verdict

Judge: TypeAlias = Callable[[Position], Awaitable[Verdict]]


async def last_winnable(positions: Sequence[Position], judge: Judge) -> int | None:
    if await judge(positions[-1]) == "winnable":
        return len(positions) - 1
    low, _ = await _boundary(positions, judge, {"winnable"})
    return None if low < 0 else low


async def first_lost(positions: Sequence[Position], judge: Judge) -> int | None:
    """The first that is proved lost, among positions that follow the last winnable one."""
    if positions and await judge(positions[0]) == "unwinnable":
        return 0
    if not positions or await judge(positions[-1]) != "unwinnable":
        return None
    return (await _boundary(positions, judge, {"winnable", "unknown"}))[1]


async def _boundary(
    positions: Sequence[Position], judge: Judge, early: set[Verdict]
) -> tuple[int, int]:
    """The neighbours between which the verdict leaves `early`. The last one's is not in it."""
    low, high = -1, len(positions) - 1
    while high - low > 1:
        middle = (low + high) // 2
        if await judge(positions[middle]) in early:
            low = middle
        else:
            high = middle
    return low, high
