"""The moves from a board, each with an estimate of the score that it leads to.

An estimate rescores only the two piles that change, which is far cheaper than making the move.
Most moves are never made.
"""

from games.solver.board import CELL, HOME, run_from, run_of, without
from games.solver.cardsets import children, count, lowest, only_lowest
from games.solver.compiling import Array, Record, inlined, record_type
from games.solver.scoring import column_cost, held_cost, home_cost, outlook_of, space_cost

STEP = record_type(
    card="u1",
    source="u1",
    target="u1",
    estimate="i4",
    origin="i4",  # The board that the move is made from.
    next="i4",  # The next step in its bucket of the frontier.
)
# Every card to an empty column, two onto each column, eight to a cell and four home.
MOST_STEPS = 52 + 16 + 8 + 4


@inlined
def list_steps(
    board: Record, beds: Array, cells: int, weights: Record, resting: int, steps: Array, end: int
) -> int:
    """Write steps from `end` on, and return the new end. Cards in the set `resting` stay put.

    Every legal move is listed, except that all empty cells count as one and so do all empty
    columns, and a move that only changes the order of the cells or columns is left out.
    """
    outlook = outlook_of(board)
    empty_cells = cells - count(board.held)
    score = home_cost(board.home, weights)
    empty_piles = 0
    for pile in range(8):
        score += column_cost(board.columns[pile], beds, outlook, weights)
        empty_piles |= (board.columns[pile] == 0) << pile
    held = board.held
    while held:
        score += held_cost(lowest(held), outlook, weights)
        held &= held - 1
    empty_columns = count(empty_piles)
    longest_run = empty_cells + 1 << empty_columns

    for source in range(CELL + 1):
        column = board.columns[source] if source != CELL else 0
        if source == CELL:
            movable = board.held
            remainder = score + weights.from_cell
        else:
            run = run_of(column)
            single = outlook.due | (-1 if empty_cells else 0)
            movable = run if empty_columns else run & outlook.placeable | only_lowest(run) & single
            remainder = score - column_cost(column, beds, outlook, weights) if movable else 0
        movable &= ~resting
        while movable:
            card = lowest(movable)
            movable &= movable - 1
            if source == CELL:
                cards, left = 1 << card, -1
                lifted = remainder - held_cost(card, outlook, weights)
            else:
                cards = run_from(column, card)
                if count(cards) > longest_run:
                    break
                left = without(column, cards, beds)
                lifted = remainder + column_cost(left, beds, outlook, weights)
                lifted += weights.splitting_run * (cards != run_of(column))
            cells_then = empty_cells + (source == CELL)
            columns_then = empty_columns + (left == 0)
            placed = lifted + space_cost(cells_then, columns_then, weights)

            if cards == 1 << card and cards & outlook.due:
                end = _write(steps, end, card, source, HOME, placed + weights.to_home)
            if cards == 1 << card and empty_cells and source != CELL:
                estimate = lifted + weights.to_cell + held_cost(card, outlook, weights)
                estimate += space_cost(cells_then - 1, columns_then, weights)
                end = _write(steps, end, card, source, CELL, estimate)
            if empty_columns and left and count(cards) <= longest_run >> 1:
                estimate = lifted + weights.to_empty_column
                estimate += column_cost(cards, beds, outlook, weights)
                estimate += space_cost(cells_then, columns_then - 1, weights)
                end = _write(steps, end, card, source, lowest(empty_piles), estimate)
            takers = _piles_taking(board, card) if outlook.placeable >> card & 1 else 0
            while takers:
                target = lowest(takers)
                takers &= takers - 1
                taker = board.columns[target]
                estimate = placed + column_cost(taker | cards, beds, outlook, weights)
                estimate -= column_cost(taker, beds, outlook, weights)
                end = _write(steps, end, card, source, target, estimate)
    return end


@inlined
def _piles_taking(board: Record, card: int) -> int:
    piles = 0
    for pile in range(8):
        piles |= (children(only_lowest(board.columns[pile])) >> card & 1) << pile
    return piles


@inlined
def _write(steps: Array, end: int, card: int, source: int, target: int, estimate: int) -> int:
    step = steps[end]
    step.card, step.source, step.target, step.estimate = card, source, target, estimate
    return end + 1
