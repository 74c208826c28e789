"""A simulated player, whose rate of wins is a deal's rating.

It weighs a few likely moves by the best move that would follow each, misjudges every one by a
random amount, never returns to a position, and never undoes.
"""

from games.solver.core import seen
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array, Record, entry_point, inlined
from games.solver.core.edges import list_edges
from games.solver.core.nodes import play, set_up
from games.solver.core.workspace import Workspace
from games.solver.search.scoring import estimate_edges, score_beds

GAMES = 64
LONGEST_GAME = 120
MOVES_WEIGHED = 3
_HOPELESS = 1 << 30


@entry_point
def count_wins(starts: Array, weights: Array, error: int, seed: int, workspace: Workspace) -> int:
    """Play the first start GAMES times. Each judgement is out by up to `error`."""
    beds = workspace.beds
    score_beds(beds, set_up(workspace.nodes[0], beds, starts[0]), weights[0])
    wins = 0
    for game in range(GAMES):
        wins += _wins(starts[0].cells, weights[0], error, seen.scramble(seed + game), workspace)
    return wins


@inlined
def _wins(cells: int, weights: Record, error: int, seed: int, workspace: Workspace) -> bool:
    beds, nodes, edges, slots = workspace[:4]
    table = slots[: seen.table_size(LONGEST_GAME)]
    seen.forget_all(table)
    trial = LONGEST_GAME + 1
    for turn in range(LONGEST_GAME):
        seen.add(table, nodes, turn)
        end = list_edges(nodes[turn], cells, 0, True, edges, 0)
        estimate_edges(nodes[turn], cells, weights, workspace, 0, end)
        for number in range(end):
            seed = seen.scramble(seed + 1)
            edges[number].estimate += _noise(seed, error)

        best, weighed = _HOPELESS, 0
        for _attempt in range(end):
            edge = edges[_likeliest(edges, 0, end)]
            edge.estimate = _HOPELESS
            nodes[trial] = nodes[turn]
            play(nodes[trial], beds, edge)
            if nodes[trial].home == ALL_CARDS:
                return True
            if seen.contains(table, nodes, trial):
                continue
            replies_end = list_edges(nodes[trial], cells, 1 << edge.card, True, edges, end)
            estimate_edges(nodes[trial], cells, weights, workspace, end, replies_end)
            if replies_end == end:
                continue
            seed = seen.scramble(seed + 1)
            promise = edges[_likeliest(edges, end, replies_end)].estimate + _noise(seed, error)
            if promise < best:
                best = promise
                nodes[turn + 1] = nodes[trial]
            weighed += 1
            if weighed == MOVES_WEIGHED:
                break
        if not weighed:
            return False
    return False


@inlined
def _likeliest(edges: Array, first: int, end: int) -> int:
    best = first
    for number in range(first + 1, end):
        if edges[number].estimate < edges[best].estimate:
            best = number
    return best


@inlined
def _noise(random_bits: int, error: int) -> int:
    return (random_bits >> 40 & 0xFFFF) * error >> 16
