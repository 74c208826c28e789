"""The boards that a search has reached: a hash table whose slots hold their numbers."""

from games.solver.cardsets import highest
from games.solver.compiling import Array, Record, inlined

_VACANT = -1
_SCRAMBLE = 0x2545F4914F6CDD1D


@inlined
def table_size(boards: int) -> int:
    """A power of two, from two to four times the number of boards."""
    return 4 << highest(boards)


@inlined
def forget_all(table: Array) -> None:
    for slot in range(len(table)):
        table[slot] = _VACANT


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
    unmatched = 0
    for pile in range(8):
        column = board.columns[pile]
        matched = column == 0
        for other_pile in range(8):
            matched |= column == other.columns[other_pile]
        unmatched += not matched
    return bool(unmatched == 0 and board.home == other.home)
