"""Exhaustive search for a win within a number of the player's moves.

It is breadth-first over every edge, and compares whole nodes. The only nodes that it passes over
are those that `moves_needed` proves to be too far from a win.
"""

from games.solver.core import seen
from games.solver.core.cardsets import ACES_AND_TWOS, ALL_CARDS, CLUBS, lowest, other_colour
from games.solver.core.compiling import Array, Record, entry_point, inlined
from games.solver.core.edges import follow, list_edges
from games.solver.core.nodes import bed_of, run_of, set_up
from games.solver.core.workspace import Workspace

NO_WIN, OUT_OF_BUDGET = -1, -2


@entry_point
def search_within(starts: Array, moves: int, budget: int, workspace: Workspace) -> int:
    """The number of a won node that the fewest moves reach, or NO_WIN, or OUT_OF_BUDGET."""
    beds, nodes, edges, slots = workspace[:4]
    table = slots[: seen.table_size(budget)]
    seen.forget_all(table)
    set_up(nodes[0], beds, starts[0])
    seen.add(table, nodes, 0)
    if nodes[0].home == ALL_CARDS:
        return 0
    first, end = 0, 1
    for left in range(moves - 1, -1, -1):
        origins, first = range(first, end), end
        for origin in origins:
            listed = list_edges(nodes[origin], starts[0].cells, 0, False, edges, budget)
            for number in range(budget, listed):
                if end == budget:
                    return OUT_OF_BUDGET
                edges[end] = edges[number]
                edges[end].origin = origin
                child = follow(nodes, beds, edges, end, end)
                if child.home == ALL_CARDS:
                    return end
                if moves_needed(child, beds) <= left:
                    end += seen.add(table, nodes, end)
    return NO_WIN


@inlined
def moves_needed(node: Record, beds: Array) -> int:
    """No node that is not yet won can be won in fewer moves than this.

    A run that lies above a card that autoplay wants first must be moved by the player, and one move
    never takes cards from two runs.
    """
    runs = 0
    for pile in range(8):
        column = node.columns[pile]
        while bed_of(column):
            bed = beds[bed_of(column)]
            runs += _wanted_first(run_of(column)) & bed.cards != 0
            column = bed.uncovered
    return max(runs, 1)


@inlined
def _wanted_first(cards: int) -> int:
    """The cards that must be home before autoplay takes all of these."""
    wanted = 0
    while cards:
        card = lowest(cards)
        suit = CLUBS << (card & 3)
        suits = suit if ACES_AND_TWOS >> card & 1 else suit | other_colour(suit)
        wanted |= suits & (1 << (card & ~3)) - 1
        cards &= cards - 1
    return wanted
