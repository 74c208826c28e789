"""How far a node looks from a win: a weighted sum of features, where lower is better."""

from typing import NamedTuple

from games.solver.core.cardsets import (
    ALL_CARDS,
    CLUBS,
    children,
    count,
    due_cards,
    head_of,
    highest,
    lowest,
    only_lowest,
    parents,
    safe_cards,
)
from games.solver.core.compiling import Array, Record, inlined
from games.solver.core.nodes import CELL, HOME, bed_of, free_cards, run_from, run_of, without
from games.solver.core.workspace import Workspace

_ACES_TO_FOURS = 0xFFFF


class KeyCards(NamedTuple):
    """Sets of cards that matter on one node. Its moves are scored against the same sets."""

    due: int
    safe: int
    placeable: int
    taking_held: int


@inlined
def score_beds(beds: Array, bed_count: int, weights: Record) -> None:
    """Work out, once a search, all that depends only on how the cards lay at the start."""
    table = beds[0]
    table.deep = table.blockers = table.cost = 0
    for number in range(1, bed_count):
        bed = beds[number]
        run, below = run_of(bed.uncovered), beds[bed_of(bed.uncovered)]
        bed.deep = below.cards ^ only_lowest(below.uncovered)
        bed.blockers = ALL_CARDS & -16 << (lowest(bed.cards) & ~3)
        bed.cost = below.cost + _buried_run_cost(run, below, weights)


@inlined
def estimate_edges(
    node: Record, cells: int, weights: Record, workspace: Workspace, first: int, end: int
) -> None:
    """Rescore only the two piles that each move changes. That is far cheaper than making it."""
    beds, costs = workspace.beds, workspace.column_costs
    key_cards = _key_cards(node)
    score = _home_cost(node.home, weights)
    empty_cells, empty_columns = cells - count(node.held), 0
    for pile in range(8):
        cost = _column_cost(node.columns[pile], beds, key_cards, weights)
        costs[pile] = cost
        score += cost
        empty_columns += node.columns[pile] == 0
    held = node.held
    while held:
        score += _held_cost(lowest(held), key_cards, weights)
        held &= held - 1

    for number in range(first, end):
        edge = workspace.edges[number]
        card, source, target = edge.card, edge.source, edge.target
        estimate, cells_then, columns_then = score, empty_cells, empty_columns
        if source == CELL:
            cards = 1 << card
            estimate += weights.from_cell - _held_cost(card, key_cards, weights)
            cells_then += 1
        else:
            column = node.columns[source]
            cards = run_from(column, card)
            left = without(column, cards, beds)
            estimate += _column_cost(left, beds, key_cards, weights) - costs[source]
            estimate += weights.splitting_run * (cards != run_of(column))
            estimate += weights.same_source * (source == node.last_source)
            columns_then += left == 0
        if target == CELL:
            estimate += weights.to_cell + _held_cost(card, key_cards, weights)
            cells_then -= 1
        elif target == HOME:
            estimate += weights.to_home
        else:
            taker = node.columns[target]
            estimate += _column_cost(taker | cards, beds, key_cards, weights) - costs[target]
            estimate += weights.to_empty_column * (taker == 0)
            columns_then -= taker == 0
        edge.estimate = estimate + weights.space[5 * min(columns_then, 2) + cells_then]


@inlined
def _key_cards(node: Record) -> KeyCards:
    due, safe = due_cards(node.home), safe_cards(node.home)
    return KeyCards(due, safe, children(free_cards(node)), parents(node.held))


@inlined
def _column_cost(column: int, beds: Array, key_cards: KeyCards, weights: Record) -> int:
    run, bed = run_of(column), beds[bed_of(column)]
    free, length = only_lowest(run), count(run)
    due, soon = key_cards.due, key_cards.due << 4
    cost: int = (
        bed.cost
        + weights.blocking_run * (run & bed.blockers != 0)
        + (weights.due_buried + weights.due_cover * length) * count(due & bed.cards)
        + weights.due_deep * count(due & bed.deep)
        + weights.soon_buried * count(soon & bed.cards)
        + weights.free_card_due * count(free & due)
        + weights.free_card_safe * count(free & key_cards.safe)
        + weights.free_card_takes_held * count(free & key_cards.taking_held)
    )
    on_bed: int = weights.covering_card * length
    on_bed += weights.run_has_place * count(head_of(run) & key_cards.placeable)
    on_table: int = weights.bare_run + weights.low_base * _ranks_below_king(run)
    return cost + (on_bed if bed.cards else on_table * (run != 0))


@inlined
def _held_cost(card: int, key_cards: KeyCards, weights: Record) -> int:
    cost: int = (
        weights.held_rank * (card >> 2)
        + weights.held_has_place * (key_cards.placeable >> card & 1)
        + weights.held_soon * ((key_cards.due | key_cards.due << 4) >> card & 1)
    )
    return cost


@inlined
def _home_cost(home: int, weights: Record) -> int:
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
        return cost + int(weights.buried_base + weights.buried_low_base * _ranks_below_king(run))
    lower_in_suit = CLUBS << (head & 3) & (1 << head) - 1
    return cost + int(
        weights.buried_blocking_run * (run & below.blockers != 0)
        + weights.buried_over_own_suit * (below.cards & lower_in_suit != 0)
        + weights.buried_over_parent * count(below.cards & parents(1 << head))
        + weights.buried_over_lower * count(below.cards & (1 << head) - 1)
        + weights.buried_over_low * count(below.cards & _ACES_TO_FOURS)
        + weights.buried_over_any * count(below.cards)
        + weights.buried_rank * (head >> 2)
        + weights.buried_rank_gap * max(0, (head >> 2) - (lowest(below.cards) >> 2))
    )


@inlined
def _ranks_below_king(run: int) -> int:
    return 12 - (highest(run | 1) >> 2)
