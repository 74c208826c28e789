"""One search, which is best-first or a beam according to what a move costs.

It works in rounds, and each round takes the most promising steps, up to `width` of them. A move
that costs something waits for the next round, so the first win found is a short one. If no move
costs anything there is only one round, and that is best-first search.
"""

from games.solver import frontier, seen
from games.solver.board import HOME, play, set_up
from games.solver.cardsets import ALL_CARDS
from games.solver.compiling import Array, Record, entry_point, fill, inlined, record_type
from games.solver.scoring import estimate_steps, score_beds
from games.solver.steps import list_harmless_step, list_steps
from games.solver.workspace import STEPS_PER_BOARD, Workspace

WINNABLE, UNWINNABLE, UNKNOWN = range(3)

LIMITS = record_type(budget="i8", width="i8", move_cost="i8", home_move_cost="i8", hasty="?")
OUTCOME = record_type(
    verdict="i8",
    boards="i8",  # How many were reached. After a win, the last of them is the won one.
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
    beds, boards, steps, slots, frontiers, visits, _ = workspace
    score_beds(beds, set_up(boards[0], beds, start), weights)
    table = slots[: seen.table_size(limits.budget)]
    seen.forget_all(table)
    seen.add(table, boards, 0)
    fill(visits, 0)
    frontier.clear(frontiers[0])
    frontier.clear(frontiers[1])
    newest = step_count = rounds = resting = 0
    round_ends_at = limits.width
    # The verdict if no steps are left. A loss is proved only if none was passed over.
    verdict = UNKNOWN if limits.hasty else UNWINNABLE

    while boards[newest].home != ALL_CARDS:
        if newest + 1 >= limits.budget or step_count > limits.budget * STEPS_PER_BOARD:
            verdict = UNKNOWN
            break
        first = step_count
        if not limits.home_move_cost:
            step_count = list_harmless_step(boards[newest], steps, first)
        if step_count == first:
            step_count = list_steps(
                boards[newest], start.cells, resting, limits.hasty, steps, first
            )
        estimate_steps(boards[newest], start.cells, weights, workspace, first, step_count)
        staleness = weights.familiar * seen.visit(visits, boards[newest])
        for number in range(first, step_count):
            steps[number].estimate += staleness
            steps[number].origin = newest
            cost = limits.home_move_cost if steps[number].target == HOME else limits.move_cost
            frontier.push(frontiers[rounds + cost & 1], steps, number)

        found = False
        while not found and frontiers[0].waiting + frontiers[1].waiting:
            current = frontiers[rounds & 1]
            if current.waiting and newest < round_ends_at:
                resting = _take(workspace, frontier.pop(current, steps), newest + 1)
                found = seen.add(table, boards, newest + 1)
            else:
                if current.waiting:
                    verdict = UNKNOWN
                frontier.clear(current)
                rounds += 1
                round_ends_at = newest + limits.width
        if not found:
            break
        newest += 1

    outcome.verdict = WINNABLE if boards[newest].home == ALL_CARDS else verdict
    outcome.boards, outcome.rounds = newest + 1, rounds


@inlined
def _take(workspace: Workspace, step_number: int, board_number: int) -> int:
    """Make the board that a step leads to. Returns the set of cards that need not move next.

    Moving one card twice running only reaches a board that a single move reaches too, unless
    autoplay came in between.
    """
    boards, step = workspace.boards, workspace.steps[step_number]
    boards[board_number] = boards[step.origin]
    board = boards[board_number]
    board.step = step_number
    play(board, workspace.beds, step)
    return int(board.home == boards[step.origin].home) << int(step.card)
