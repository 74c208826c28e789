"""A node is a position as a search holds it: ten integers. This module also makes moves on one.

Only the run at the free end of a column ever changes: the cards beneath it still lie as they did
at the start. So a column is one integer: the set of cards in that run and, above those 52 bits,
the number of the *bed* that the run lies on. A run descends, so its lowest card is the free one.
Bed 0 has no cards, and an empty column is 0.
"""

from games.solver.core.cardsets import ALL_CARDS, children, only_lowest, safe_cards
from games.solver.core.compiling import Array, Record, inlined, record_type

NODE = record_type(
    columns=("i8", 8),
    held="i8",  # The set of cards in free cells.
    home="i8",
    fingerprint="i8",
    edge="i4",  # The edge that led here.
    last_source="i4",
)

BED = record_type(
    cards="i8",
    uncovered="i8",  # The column that is left when the run on this bed has gone.
    # The rest is filled in by `scoring`.
    deep="i8",  # Its cards that lie more than one card below its top run.
    blockers="i8",  # All cards that outrank one of its own.
    cost="i8",
)
MOST_BEDS = 53

# Piles 0 to 7 are the columns.
CELL = 8
HOME = 9


@inlined
def run_of(column: int) -> int:
    return column & ALL_CARDS


@inlined
def bed_of(column: int) -> int:
    return column >> 52 & 63


@inlined
def set_up(node: Record, beds: Array, start: Record) -> int:
    """Lay out a start. Returns the number of beds."""
    node.held, node.home, node.last_source = start.held, start.home, HOME
    beds[0].cards = beds[0].uncovered = 0
    bed_count = 1
    first = 0
    for pile in range(8):
        column = 0
        for place in range(first, first + start.heights[pile]):
            card = 1 << start.cards[place]
            if column and not card & children(only_lowest(column)):
                beds[bed_count].cards = beds[bed_of(column)].cards | run_of(column)
                beds[bed_count].uncovered = column
                column = bed_count << 52
                bed_count += 1
            column |= card
        node.columns[pile] = column
        first += start.heights[pile]
    return bed_count


@inlined
def run_from(column: int, card: int) -> int:
    """A card of a column's run, with the cards that lie on it."""
    return column & (2 << card) - 1


@inlined
def without(column: int, cards: int, beds: Array) -> int:
    rest = column ^ cards
    uncovered: int = beds[bed_of(column)].uncovered
    return rest if run_of(rest) else uncovered


@inlined
def free_cards(node: Record) -> int:
    """The last card of each column."""
    cards = 0
    for pile in range(8):
        cards |= only_lowest(node.columns[pile])
    return cards


@inlined
def play(node: Record, beds: Array, edge: Record) -> None:
    """Make a legal move, then autoplay."""
    if edge.source == CELL:
        cards = 1 << edge.card
        node.held ^= cards
    else:
        column = node.columns[edge.source]
        cards = run_from(column, edge.card)
        node.columns[edge.source] = without(column, cards, beds)
    if edge.target == HOME:
        node.home |= cards
    elif edge.target == CELL:
        node.held |= cards
    else:
        node.columns[edge.target] |= cards
    node.last_source = edge.source
    _autoplay(node, beds)


@inlined
def _autoplay(node: Record, beds: Array) -> None:
    while True:
        leaving = safe_cards(node.home) & (free_cards(node) | node.held)
        if not leaving:
            return
        node.home |= leaving
        node.held &= ~leaving
        for pile in range(8):
            column = node.columns[pile]
            node.columns[pile] = without(column, column & leaving, beds)
