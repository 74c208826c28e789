"""An edge is a legal move from a node.

All empty cells count as one, and so do all empty columns. A move that only changes the order of
the cells or the columns is left out.
"""

from games.solver.core.cardsets import (
    children,
    count,
    due_cards,
    harmless_cards,
    head_of,
    lowest,
    only_lowest,
    parents,
)
from games.solver.core.compiling import Array, Record, inlined, record_type
from games.solver.core.nodes import CELL, HOME, bed_of, free_cards, play, run_from, run_of

EDGE = record_type(
    card="u1",
    source="u1",
    target="u1",
    estimate="i4",  # Of the score that the move leads to.
    origin="i4",  # The node that the move is made from.
    next="i4",  # The next edge in its bucket of the frontier.
)
# Every card to an empty column, two onto each column, eight to a cell and four home.
MOST_EDGES = 52 + 16 + 8 + 4


@inlined
def list_edges(node: Record, cells: int, resting: int, hasty: bool, edges: Array, end: int) -> int:
    """Write edges from `end` on, and return the new end. Cards in the set `resting` stay put.

    If `hasty`, no run is split to fill an empty column. Such moves are many, and seldom help.
    """
    in_runs = heads = bases = empty_piles = 0
    for pile in range(8):
        column = node.columns[pile]
        in_runs |= run_of(column)
        heads |= head_of(run_of(column))
        bases |= head_of(run_of(column)) * (bed_of(column) == 0)
        empty_piles |= (column == 0) << pile
    free = free_cards(node)
    movable = (in_runs | node.held) & ~resting
    empty_cells = cells - count(node.held)
    longest_run = empty_cells + 1 << count(empty_piles)

    if empty_cells:
        for pile in range(8):
            column = node.columns[pile]
            _write(edges[end], lowest(column), pile, CELL)
            end += only_lowest(column) & movable != 0

    fillers = heads | node.held if hasty else movable
    cards = movable & fillers & ~bases if empty_piles else 0
    while cards:
        end = _offer(node, lowest(cards), lowest(empty_piles), longest_run >> 1, edges, end)
        cards &= cards - 1

    cards = movable & children(free)
    while cards:
        takers = free & parents(only_lowest(cards))
        while takers:
            target = _pile_of(node, lowest(takers))
            end = _offer(node, lowest(cards), target, longest_run, edges, end)
            takers &= takers - 1
        cards &= cards - 1

    cards = movable & (free | node.held) & due_cards(node.home)
    while cards:
        end = _offer(node, lowest(cards), HOME, 1, edges, end)
        cards &= cards - 1
    return end


@inlined
def list_harmless_edge(node: Record, edges: Array, end: int) -> int:
    """Like `list_edges`, but only one move home that makes all other moves needless, if any."""
    cards = harmless_cards(node.home) & (free_cards(node) | node.held)
    return _offer(node, lowest(cards), HOME, 1, edges, end) if cards else end


@inlined
def follow(nodes: Array, beds: Array, edges: Array, edge_number: int, node_number: int) -> Record:
    """Make the node that an edge leads to."""
    edge = edges[edge_number]
    nodes[node_number] = nodes[edge.origin]
    node = nodes[node_number]
    node.edge = edge_number
    play(node, beds, edge)
    return node


@inlined
def resting_cards(nodes: Array, edges: Array, node_number: int) -> int:
    """The set of cards that need not move next.

    Moving one card twice running only reaches a node that a single move reaches too, unless
    autoplay came in between.
    """
    node = nodes[node_number]
    edge = edges[node.edge]
    return int(node.home == nodes[edge.origin].home) << int(edge.card)


@inlined
def _offer(node: Record, card: int, target: int, longest_run: int, edges: Array, end: int) -> int:
    """Add an edge, unless too many cards would move."""
    source = _pile_of(node, card)
    _write(edges[end], card, source, target)
    length: int = count(run_from(node.columns[source & 7], card))
    return end + ((source == CELL) | (length <= longest_run))


@inlined
def _pile_of(node: Record, card: int) -> int:
    piles = 1 << CELL
    for pile in range(8):
        piles |= (node.columns[pile] >> card & 1) << pile
    source: int = lowest(piles)
    return source


@inlined
def _write(edge: Record, card: int, source: int, target: int) -> None:
    edge.card, edge.source, edge.target = card, source, target
