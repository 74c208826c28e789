"""One search, which is best-first or a beam according to what a move costs.

It works in rounds, and each round takes the most promising edges, up to `width` of them. A move
that costs something waits for the next round, so the first win found is a short one. If no move
costs anything there is only one round, and that is best-first search.
"""

from games.solver.core import frontier, seen
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array, Record, entry_point, fill, inlined, record_type
from games.solver.core.edges import follow, list_edges, list_harmless_edge, resting_cards
from games.solver.core.nodes import HOME, set_up
from games.solver.core.workspace import Workspace
from games.solver.results import Verdict
from games.solver.search.scoring import estimate_edges, score_beds

WINNABLE, UNWINNABLE, UNKNOWN = range(3)
VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")

LIMITS = record_type(
    budget="i8", width="i8", move_cost="i8", home_move_cost="i8", hasty="?", edge_budget="i8"
)
OUTCOME = record_type(
    verdict="i8",
    nodes="i8",  # How many were reached. After a win, the last of them is the won one.
    rounds="i8",
)


@entry_point
def search_each(
    starts: Array, weights: Array, limits: Array, workspace: Workspace, outcomes: Array
) -> None:
    for number in range(len(starts)):
        _search(starts[number], weights[0], limits[0], workspace, outcomes[number])


@inlined
def _search(
    start: Record, weights: Record, limits: Record, workspace: Workspace, outcome: Record
) -> None:
    beds, nodes, edges, slots, frontiers, visits, _ = workspace
    score_beds(beds, set_up(nodes[0], beds, start), weights)
    table = slots[: seen.table_size(limits.budget)]
    seen.forget_all(table)
    seen.add(table, nodes, 0)
    fill(visits, 0)
    frontier.clear(frontiers[0])
    frontier.clear(frontiers[1])
    newest = edge_count = rounds = resting = 0
    round_ends_at = limits.width
    # The verdict if no edges are left. A loss is proved only if none was passed over.
    verdict = UNKNOWN if limits.hasty else UNWINNABLE

    while nodes[newest].home != ALL_CARDS:
        if newest + 1 >= limits.budget or edge_count > limits.edge_budget:
            verdict = UNKNOWN
            break
        first = edge_count
        if not limits.home_move_cost:
            edge_count = list_harmless_edge(nodes[newest], edges, first)
        if edge_count == first:
            edge_count = list_edges(nodes[newest], start.cells, resting, limits.hasty, edges, first)
        estimate_edges(nodes[newest], start.cells, weights, workspace, first, edge_count)
        staleness = weights.familiar * seen.visit(visits, nodes[newest])
        for number in range(first, edge_count):
            edges[number].estimate += staleness
            edges[number].origin = newest
            cost = limits.home_move_cost if edges[number].target == HOME else limits.move_cost
            frontier.push(frontiers[rounds + cost & 1], edges, number)

        found = False
        while not found and frontiers[0].waiting + frontiers[1].waiting:
            current = frontiers[rounds & 1]
            if current.waiting and newest < round_ends_at:
                follow(nodes, beds, edges, frontier.pop(current, edges), newest + 1)
                resting = resting_cards(nodes, edges, newest + 1)
                found = seen.add(table, nodes, newest + 1)
            else:
                if current.waiting:
                    verdict = UNKNOWN
                frontier.clear(current)
                rounds += 1
                round_ends_at = newest + limits.width
        if not found:
            break
        newest += 1

    outcome.verdict = WINNABLE if nodes[newest].home == ALL_CARDS else verdict
    outcome.nodes, outcome.rounds = newest + 1, rounds
