"""A simulated player, whose rate of wins is a deal's rating.

It weighs a few likely moves by the best move that would follow each, misjudges every one by a
random amount, never returns to a position, and never undoes.
"""

from games.solver import seen
from games.solver.board import play, set_up
from games.solver.cardsets import ALL_CARDS
from games.solver.compiling import Array, Record, entry_point, inlined
from games.solver.scoring import estimate_steps, score_beds
from games.solver.steps import list_steps
from games.solver.workspace import Workspace

GAMES = 64
LONGEST_GAME = 120
MOVES_WEIGHED = 3
_HOPELESS = 1 << 30


@entry_point
def count_wins(starts: Array, weights: Array, error: int, seed: int, workspace: Workspace) -> int:
    """Play the first start GAMES times. Each judgement is out by up to `error`."""
    beds = workspace.beds
    score_beds(beds, set_up(workspace.boards[0], beds, starts[0]), weights[0])
    wins = 0
    for game in range(GAMES):
        wins += _wins(starts[0].cells, weights[0], error, seen.scramble(seed + game), workspace)
    return wins


@inlined
def _wins(cells: int, weights: Record, error: int, seed: int, workspace: Workspace) -> bool:
    beds, boards, steps, slots = workspace[:4]
    table = slots[: seen.table_size(LONGEST_GAME)]
    seen.forget_all(table)
    trial = LONGEST_GAME + 1
    for turn in range(LONGEST_GAME):
        seen.add(table, boards, turn)
        end = list_steps(boards[turn], cells, 0, True, steps, 0)
        estimate_steps(boards[turn], cells, weights, workspace, 0, end)
        for number in range(end):
            seed = seen.scramble(seed + 1)
            steps[number].estimate += _noise(seed, error)

        best, weighed = _HOPELESS, 0
        for _attempt in range(end):
            step = steps[_likeliest(steps, 0, end)]
            step.estimate = _HOPELESS
            boards[trial] = boards[turn]
            play(boards[trial], beds, step)
            if boards[trial].home == ALL_CARDS:
                return True
            if seen.contains(table, boards, trial):
                continue
            replies_end = list_steps(boards[trial], cells, 1 << step.card, True, steps, end)
            estimate_steps(boards[trial], cells, weights, workspace, end, replies_end)
            if replies_end == end:
                continue
            seed = seen.scramble(seed + 1)
            promise = steps[_likeliest(steps, end, replies_end)].estimate + _noise(seed, error)
            if promise < best:
                best = promise
                boards[turn + 1] = boards[trial]
            weighed += 1
            if weighed == MOVES_WEIGHED:
                break
        if not weighed:
            return False
    return False


@inlined
def _likeliest(steps: Array, first: int, end: int) -> int:
    best = first
    for number in range(first + 1, end):
        if steps[number].estimate < steps[best].estimate:
            best = number
    return best


@inlined
def _noise(random_bits: int, error: int) -> int:
    return (random_bits >> 40 & 0xFFFF) * error >> 16
