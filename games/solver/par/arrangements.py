"""An arrangement is the rest of a position, given its stage: where each exposed card lies.

It is two sets of cards. A card that lies on one of its two parents is in the set of that number,
and a held card is in both. Any other is in neither: it is a head, or it begins a column. The order
of the cells and of the columns is left out, as no rule depends on it.
"""

from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Pile, Position
from games.solver.core.cardsets import CLUBS, count, due_cards
from games.solver.core.compiling import Array, Record, inlined, record_type
from games.solver.core.nodes import bed_of, run_of
from games.solver.par.stages import exposed_cards

ARRANGEMENT = record_type(
    first="i8",
    second="i8",
    # The arrangement before, and the move that was made from it.
    origin="i4",
    card="u1",
    target="u1",
    spent="u2",  # Moves since the start.
)

# The first four say by their bits which sets a card joins.
TO_EMPTY_COLUMN, TO_FIRST_PARENT, TO_SECOND_PARENT, TO_CELL, TO_HOME = range(5)
TARGETS = 5


@inlined
def set_up_arrangement(arrangement: Record, node: Record, beds: Array) -> None:
    """Buried cards are included, so that uncovering them changes nothing."""
    arrangement.first = arrangement.second = node.held
    arrangement.spent = 0
    for pile in range(8):
        column = node.columns[pile]
        while column:
            run = run_of(column)
            arrangement.first |= run & first_children(run)
            arrangement.second |= run & second_children(run)
            column = beds[bed_of(column)].uncovered


@inlined
def movable_cards(first: int, second: int, stage: Record, cells: int) -> tuple[int, ...]:
    """For each target, the cards that may move there."""
    exposed, held = exposed_cards(stage), first & second
    on_first, on_second = first & exposed & ~held, second & exposed & ~held
    covered = _beneath(on_first, on_second)
    free = exposed & ~held & ~covered
    highest = exposed & ~(first | second)
    empty_columns, empty_cells = 8 - count(highest), cells - count(held)
    longest_run = empty_cells + 1 << empty_columns

    # Each round leaves the cards that would carry more than `length`.
    too_long, too_long_for_empty, length = covered, 0, 1
    while too_long and length < longest_run:
        if 2 * length == longest_run:
            too_long_for_empty = too_long
        too_long = _beneath(on_first & too_long, on_second & too_long)
        length += 1

    bases = highest & ~stage.heads
    return (
        exposed & ~bases & ~too_long_for_empty if empty_columns else 0,
        exposed & ~too_long & first_children(free),
        exposed & ~too_long & second_children(free),
        free if empty_cells else 0,
        exposed & ~covered & due_cards(stage.home),
    )


@inlined
def moved(first: int, second: int, card: int, target: int) -> tuple[int, int]:
    """The two sets after a move. Cards that go home are for the caller to take out."""
    others = ~(1 << card)
    return first & others | (target & 1) << card, second & others | (target >> 1 & 1) << card


@inlined
def first_children(cards: int) -> int:
    """The cards whose first parent is among these."""
    return _swap_suits(cards, 1) >> 4


@inlined
def second_children(cards: int) -> int:
    return _swap_suits(cards, 2) >> 4


def pile_for(position: Position, card: int, target: int) -> Pile:
    """A target as the engine names it."""
    if target == TO_EMPTY_COLUMN:
        return COLUMNS[position.columns.index(())]
    if target == TO_CELL:
        return CELLS[position.cells.index(None)]
    return HOME if target == TO_HOME else position.locate(DECK[(card ^ target) + 4])[0]


@inlined
def _beneath(on_first: int, on_second: int) -> int:
    return (_swap_suits(on_first, 1) | _swap_suits(on_second, 2)) << 4


@inlined
def _swap_suits(cards: int, distance: int) -> int:
    """Suits whose numbers differ in one bit have opposite colours."""
    lower = CLUBS * (0b0101 if distance == 1 else 0b0011)
    return (cards & lower) << distance | cards >> distance & lower
