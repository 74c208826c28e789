"""The nodes that a search has reached: a hash table whose slots hold their numbers."""

from games.solver.core.cardsets import highest
from games.solver.core.compiling import Array, Record, fill, inlined
from games.solver.core.nodes import bed_of

VISIT_COUNTERS = 1024
_MOST_VISITS = 255
VACANT = -1
_SCRAMBLE = 0x2545F4914F6CDD1D


@inlined
def table_size(nodes: int) -> int:
    """A power of two, from two to four times the number of nodes."""
    return 4 << highest(nodes)


@inlined
def forget_all(table: Array) -> None:
    fill(table, VACANT)


@inlined
def find(table: Array, nodes: Array, number: int) -> int:
    """The slot that holds a node's equal, or else the vacant one where it belongs."""
    node = nodes[number]
    node.fingerprint = fingerprint(node)
    slot: int = node.fingerprint >> 32 & len(table) - 1
    while table[slot] != VACANT and not _same(node, nodes[table[slot]]):
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def add(table: Array, nodes: Array, number: int) -> bool:
    """Remember a node. Returns whether it is new."""
    slot = find(table, nodes, number)
    if table[slot] != VACANT:
        return False
    table[slot] = number
    return True


@inlined
def contains(table: Array, nodes: Array, number: int) -> bool:
    return bool(table[find(table, nodes, number)] != VACANT)


@inlined
def visit(visits: Array, node: Record) -> int:
    """Count a node. Returns roughly how many earlier ones had the same cards buried."""
    beds = 0
    for pile in range(8):
        beds |= 1 << bed_of(node.columns[pile])
    counter = scramble(beds) >> 32 & VISIT_COUNTERS - 1
    earlier: int = visits[counter]
    visits[counter] = min(earlier + 1, _MOST_VISITS)
    return earlier


@inlined
def scramble(bits: int) -> int:
    bits *= _SCRAMBLE
    return (bits ^ bits >> 29) * _SCRAMBLE


@inlined
def fingerprint(node: Record) -> int:
    """A sum, so that the order of the columns does not matter."""
    total: int = node.held * _SCRAMBLE
    for pile in range(8):
        total += scramble(node.columns[pile])
    return total


@inlined
def _same(node: Record, other: Record) -> bool:
    """Whole positions are compared, so that a collision cannot make a false proof of loss."""
    if node.fingerprint != other.fingerprint or node.held != other.held:
        return False
    for pile in range(8):
        column = node.columns[pile]
        if column != other.columns[pile] and not _has_column(other, column):
            return False
    return bool(node.home == other.home)


@inlined
def _has_column(node: Record, column: int) -> bool:
    found = False
    for pile in range(8):
        found |= node.columns[pile] == column
    return found
