"""The legal moves from a board.

All empty cells count as one, and so do all empty columns. A move that only changes the order of
the cells or the columns is left out.
"""

from games.solver.board import CELL, HOME, bed_of, free_cards, run_from, run_of
from games.solver.cardsets import (
    children,
    count,
    due_cards,
    harmless_cards,
    head_of,
    lowest,
    only_lowest,
    parents,
)
from games.solver.compiling import Array, Record, inlined, record_type

STEP = record_type(
    card="u1",
    source="u1",
    target="u1",
    estimate="i4",  # Of the score that the move leads to.
    origin="i4",  # The board that the move is made from.
    next="i4",  # The next step in its bucket of the frontier.
)
# Every card to an empty column, two onto each column, eight to a cell and four home.
MOST_STEPS = 52 + 16 + 8 + 4


@inlined
def list_steps(board: Record, cells: int, resting: int, hasty: bool, steps: Array, end: int) -> int:
    """Write steps from `end` on, and return the new end. Cards in the set `resting` stay put.

    In haste, no run is split to fill an empty column. Such moves are many, and seldom help.
    """
    in_runs = heads = bases = empty_piles = 0
    for pile in range(8):
        column = board.columns[pile]
        in_runs |= run_of(column)
        heads |= head_of(run_of(column))
        bases |= head_of(run_of(column)) * (bed_of(column) == 0)
        empty_piles |= (column == 0) << pile
    free = free_cards(board)
    movable = (in_runs | board.held) & ~resting
    empty_cells = cells - count(board.held)
    longest_run = empty_cells + 1 << count(empty_piles)

    if empty_cells:
        for pile in range(8):
            column = board.columns[pile]
            _write(steps[end], lowest(column), pile, CELL)
            end += only_lowest(column) & movable != 0

    fillers = heads | board.held if hasty else movable
    cards = movable & fillers & ~bases if empty_piles else 0
    while cards:
        end = _offer(board, lowest(cards), lowest(empty_piles), longest_run >> 1, steps, end)
        cards &= cards - 1

    cards = movable & children(free)
    while cards:
        takers = free & parents(only_lowest(cards))
        while takers:
            target = _pile_of(board, lowest(takers))
            end = _offer(board, lowest(cards), target, longest_run, steps, end)
            takers &= takers - 1
        cards &= cards - 1

    cards = movable & (free | board.held) & due_cards(board.home)
    while cards:
        end = _offer(board, lowest(cards), HOME, 1, steps, end)
        cards &= cards - 1
    return end


@inlined
def list_harmless_step(board: Record, steps: Array, end: int) -> int:
    """Like `list_steps`, but only one move home that makes all other moves needless, if any."""
    cards = harmless_cards(board.home) & (free_cards(board) | board.held)
    return _offer(board, lowest(cards), HOME, 1, steps, end) if cards else end


@inlined
def _offer(board: Record, card: int, target: int, longest_run: int, steps: Array, end: int) -> int:
    """Add a step, unless too many cards would move."""
    source = _pile_of(board, card)
    _write(steps[end], card, source, target)
    length: int = count(run_from(board.columns[source & 7], card))
    return end + ((source == CELL) | (length <= longest_run))


@inlined
def _pile_of(board: Record, card: int) -> int:
    piles = 1 << CELL
    for pile in range(8):
        piles |= (board.columns[pile] >> card & 1) << pile
    source: int = lowest(piles)
    return source


@inlined
def _write(step: Record, card: int, source: int, target: int) -> None:
    step.card, step.source, step.target = card, source, target
