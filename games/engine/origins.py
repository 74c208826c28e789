"""Whether a position came from a deal.

It did if ten of its cards that are out of sequence, or all of them, lie on the cards that they were
dealt on. No move puts a card out of sequence, so this holds at every point of every line, whatever
the order of the columns and the cells.
"""

from itertools import pairwise

from games.engine.shared.rules.cards import CHILDREN, Card
from games.engine.shared.rules.position import Position

# A position with a few cards mistyped still has this many.
_ENOUGH = 10
# Fewer can lie as dealt by chance.
_FEWEST_SURE = 5


def out_of_sequence(position: Position) -> set[tuple[Card, Card]]:
    """Each card that no move could have put where it lies, after the card beneath it."""
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return {(beneath, card) for beneath, card in pairs if card not in CHILDREN[beneath]}


def could_come_from(position: Position, dealt: Position) -> bool:
    """True by chance for some endgames, which `comes_from` tells apart."""
    misplaced = out_of_sequence(position)
    if len(misplaced & out_of_sequence(dealt)) >= _ENOUGH:
        return True
    return bool(misplaced) and misplaced <= _undisturbed(position, dealt)


def comes_from(position: Position, dealt: Position, reached: Position | None = None) -> bool:
    """An endgame counts only if a game on that deal has `reached` a position nearly as late."""
    left = len(out_of_sequence(position))
    is_near = reached is not None and len(out_of_sequence(reached)) <= left + _ENOUGH
    return (left >= _FEWEST_SURE or is_near) and could_come_from(position, dealt)


def _undisturbed(position: Position, dealt: Position) -> set[tuple[Card, Card]]:
    """The pairs of cards that lie as dealt, all the way down their column."""
    by_first = {column[0]: column for column in dealt.columns if column}
    return {
        (column[depth - 1], column[depth])
        for column in position.columns
        for depth in range(1, len(column))
        if by_first.get(column[0], ())[: depth + 1] == column[: depth + 1]
    }
