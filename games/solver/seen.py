"""The boards that a search has reached: a hash table whose slots hold their numbers."""

from games.solver.board import bed_of
from games.solver.cardsets import highest
from games.solver.compiling import Array, Record, fill, inlined

VISIT_COUNTERS = 1024
_MOST_VISITS = 255
_VACANT = -1
_SCRAMBLE = 0x2545F4914F6CDD1D


@inlined
def table_size(boards: int) -> int:
    """A power of two, from two to four times the number of boards."""
    return 4 << highest(boards)


@inlined
def forget_all(table: Array) -> None:
    fill(table, _VACANT)


@inlined
def find(table: Array, boards: Array, number: int) -> int:
    """The slot that holds a board's equal, or else the vacant one where it belongs."""
    board = boards[number]
    board.fingerprint = _fingerprint(board)
    slot: int = board.fingerprint >> 32 & len(table) - 1
    while table[slot] != _VACANT and not _same(board, boards[table[slot]]):
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def add(table: Array, boards: Array, number: int) -> bool:
    """Remember a board. Returns whether it is new."""
    slot = find(table, boards, number)
    if table[slot] != _VACANT:
        return False
    table[slot] = number
    return True


@inlined
def contains(table: Array, boards: Array, number: int) -> bool:
    return bool(table[find(table, boards, number)] != _VACANT)


@inlined
def visit(visits: Array, board: Record) -> int:
    """Count a board. Returns roughly how many earlier ones had the same cards buried."""
    beds = 0
    for pile in range(8):
        beds |= 1 << bed_of(board.columns[pile])
    counter = scramble(beds) >> 32 & VISIT_COUNTERS - 1
    earlier: int = visits[counter]
    visits[counter] = min(earlier + 1, _MOST_VISITS)
    return earlier


@inlined
def scramble(bits: int) -> int:
    bits *= _SCRAMBLE
    return (bits ^ bits >> 29) * _SCRAMBLE


@inlined
def _fingerprint(board: Record) -> int:
    """A sum, so that the order of the columns does not matter."""
    total: int = board.held * _SCRAMBLE
    for pile in range(8):
        total += scramble(board.columns[pile])
    return total


@inlined
def _same(board: Record, other: Record) -> bool:
    """Whole positions are compared, so that a collision cannot make a false proof of loss."""
    if board.fingerprint != other.fingerprint or board.held != other.held:
        return False
    for pile in range(8):
        column = board.columns[pile]
        if column != other.columns[pile] and not _has_column(other, column):
            return False
    return bool(board.home == other.home)


@inlined
def _has_column(board: Record, column: int) -> bool:
    found = False
    for pile in range(8):
        found |= board.columns[pile] == column
    return found
