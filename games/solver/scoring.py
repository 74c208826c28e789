"""How far a board looks from a win: a weighted sum of features, where lower is better."""

from typing import NamedTuple

from games.solver.board import bed_of, run_of
from games.solver.cardsets import (
    ALL_CARDS,
    CLUBS,
    children,
    count,
    due_cards,
    highest,
    lowest,
    only_lowest,
    parents,
    safe_cards,
)
from games.solver.compiling import Array, Record, inlined, record_type

# A card is *due* if its foundation takes it next, and *soon* if it comes after a due card.
# A *blocker* lies somewhere above a card of lower rank.
WEIGHTS = record_type(
    # The cards of a bed.
    buried_run="i4",
    buried_card="i4",
    buried_blocking_run="i4",
    buried_over_own_suit="i4",
    buried_over_parent="i4",
    buried_rank_gap="i4",
    buried_low_base="i4",
    # The run that ends a column.
    covering_card="i4",
    blocking_run="i4",
    blocking_card="i4",
    low_base="i4",
    bare_run="i4",
    # Cards that the foundations are waiting for.
    due_buried="i4",
    due_deep="i4",
    due_deeper="i4",
    due_cover="i4",
    soon_buried="i4",
    soon_deep="i4",
    # What a column could do next.
    free_card_due="i4",
    free_card_safe="i4",
    free_card_takes_held="i4",
    free_card_takes_run="i4",
    run_has_place="i4",
    # The rest of the table.
    space=("i4", 15),  # By empty columns (0, 1, more), then by empty cells (0 to 4).
    held_rank="i4",
    held_has_place="i4",
    held_soon="i4",
    card_home="i4",
    uneven_foundations="i4",
    # The kind of move.
    to_home="i4",
    to_cell="i4",
    to_empty_column="i4",
    from_cell="i4",
    splitting_run="i4",
)


class Outlook(NamedTuple):
    """Sets of cards that matter on one board. Its moves are scored against the same sets."""

    due: int
    soon: int
    safe: int
    placeable: int
    taking_held: int
    taking_run: int


@inlined
def outlook_of(board: Record) -> Outlook:
    free = heads = 0
    for pile in range(8):
        run = run_of(board.columns[pile])
        free |= only_lowest(run)
        heads |= _head(run)
    due = due_cards(board.home)
    return Outlook(
        due, due << 4, safe_cards(board.home), children(free), parents(board.held), parents(heads)
    )


@inlined
def score_beds(beds: Array, bed_count: int, weights: Record) -> None:
    """Work out, once a search, all that depends only on how the cards lay at the start."""
    table = beds[0]
    table.deep = table.deeper = table.blockers = table.cost = 0
    for number in range(1, bed_count):
        bed = beds[number]
        run, below = run_of(bed.uncovered), beds[bed_of(bed.uncovered)]
        bed.deep = bed.cards ^ only_lowest(run)
        bed.deeper = below.deep
        bed.blockers = ALL_CARDS & -16 << (lowest(bed.cards) & ~3)
        bed.cost = below.cost + _buried_run_cost(run, below, weights)


@inlined
def column_cost(column: int, beds: Array, outlook: Outlook, weights: Record) -> int:
    run, bed = run_of(column), beds[bed_of(column)]
    free, length = only_lowest(run), count(run)
    blockers = count(run & bed.blockers)
    cost: int = (
        bed.cost
        + weights.blocking_run * (blockers > 0)
        + weights.blocking_card * blockers
        + (weights.due_buried + weights.due_cover * length) * count(outlook.due & bed.cards)
        + weights.due_deep * count(outlook.due & bed.deep)
        + weights.due_deeper * count(outlook.due & bed.deeper)
        + weights.soon_buried * count(outlook.soon & bed.cards)
        + weights.soon_deep * count(outlook.soon & bed.deep)
        + weights.free_card_due * count(free & outlook.due)
        + weights.free_card_safe * count(free & outlook.safe)
        + weights.free_card_takes_held * count(free & outlook.taking_held)
        + weights.free_card_takes_run * count(free & outlook.taking_run)
    )
    on_bed = weights.covering_card * length
    on_bed += weights.run_has_place * count(_head(run) & outlook.placeable)
    on_table = weights.bare_run + weights.low_base * _ranks_below_king(run)
    return cost + int((bed.cards != 0) * on_bed + ((bed.cards == 0) & (run != 0)) * on_table)


@inlined
def held_cost(card: int, outlook: Outlook, weights: Record) -> int:
    return int(
        weights.held_rank * (card >> 2)
        + weights.held_has_place * (outlook.placeable >> card & 1)
        + weights.held_soon * ((outlook.due | outlook.soon) >> card & 1)
    )


@inlined
def space_cost(empty_cells: int, empty_columns: int, weights: Record) -> int:
    return int(weights.space[5 * min(empty_columns, 2) + empty_cells])


@inlined
def home_cost(home: int, weights: Record) -> int:
    shortest, tallest = 13, 0
    for suit in range(4):
        height = count(home & CLUBS << suit)
        shortest, tallest = min(shortest, height), max(tallest, height)
    return int(weights.card_home * count(home) + weights.uneven_foundations * (tallest - shortest))


@inlined
def _buried_run_cost(run: int, below: Record, weights: Record) -> int:
    head = highest(run)
    cost: int = weights.buried_run + weights.buried_card * count(run)
    if not below.cards:
        return cost + int(weights.buried_low_base * _ranks_below_king(run))
    lower_in_suit = CLUBS << (head & 3) & (1 << head) - 1
    return cost + int(
        weights.buried_blocking_run * (run & below.blockers != 0)
        + weights.buried_over_own_suit * (below.cards & lower_in_suit != 0)
        + weights.buried_over_parent * count(below.cards & parents(1 << head))
        + weights.buried_rank_gap * max(0, (head >> 2) - (lowest(below.cards) >> 2))
    )


@inlined
def _head(run: int) -> int:
    """The set of the run's highest card, if it has one."""
    return run & 1 << highest(run | 1)


@inlined
def _ranks_below_king(run: int) -> int:
    return 12 - (highest(run | 1) >> 2)
