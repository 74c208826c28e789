"""A stage is the part of a position that no move can take back.

It says which cards are home, and which of the start's runs still lie on their beds. All other cards
in play are *exposed*: they are held, or in the run at the free end of a column.
"""

from games.solver.core.cardsets import (
    ACES_AND_TWOS,
    ALL_CARDS,
    CLUBS,
    count,
    head_of,
    lowest,
    only_lowest,
    other_colour,
    safe_cards,
)
from games.solver.core.compiling import Array, Record, inlined, record_type
from games.solver.core.nodes import bed_of, run_of

STAGE = record_type(
    heads="i8",  # The highest card of each run that lies on a bed.
    home="i8",
    buried="i8",  # The cards of those beds.
    # The rest is the search's.
    needed="i4",
    parcel="i4",  # The last to arrive.
    next="i4",  # In its layer.
)

# What the start decides about each of its heads. The lists are by card.
HEADS = record_type(
    blocking="i8",
    hindering="i8",
    covers=("i8", 52),  # The run beneath it.
    hindered=("i8", 52),
)

LAYERS = 2 * 52 + 1


@inlined
def set_up_stage(stage: Record, heads: Record, node: Record, beds: Array) -> None:
    stage.heads, stage.home, stage.buried = 0, node.home, 0
    heads.blocking = heads.hindering = 0
    for pile in range(8):
        column = node.columns[pile]
        while bed_of(column):
            head, bed = head_of(run_of(column)), beds[bed_of(column)]
            stage.heads |= head
            stage.buried |= bed.cards
            _study(heads, lowest(head), bed)
            column = bed.uncovered


@inlined
def exposed_cards(stage: Record) -> int:
    cards: int = ALL_CARDS & ~stage.buried & ~stage.home
    return cards


@inlined
def advance(stage: Record, heads: Record, moved: int, sent_home: int) -> None:
    """After a move, and then autoplay.

    How the exposed cards lie makes no difference to autoplay. Only an ace can lie on a safe card,
    and an ace is safe too.
    """
    stage.home |= sent_home
    while moved:
        lifted = moved & stage.heads
        stage.heads ^= lifted
        while lifted:
            stage.buried ^= heads.covers[lowest(lifted)]
            lifted &= lifted - 1
        moved = safe_cards(stage.home) & ~stage.buried
        stage.home |= moved


@inlined
def layer_of(stage: Record) -> int:
    """A move that changes the stage leads to a higher layer."""
    layer: int = count(stage.home) + 52 - count(stage.buried)
    return layer


@inlined
def moves_needed(stage: Record, heads: Record) -> int:
    """No position of this stage can be won in fewer moves.

    A move picks up one card, with those on it. A head leaves its bed only if it is that card, or by
    autoplay. So this counts distinct cards that must each be picked up:

    - A *blocking* head, as autoplay waits for a card beneath it.
    - For a *hindering* head, either itself or a card that it hinders (see `_study`). No card may
      stand for two heads, so each head claims one, and goes uncounted if none is left.
    """
    moves: int = count(stage.heads & heads.blocking)
    hindering = stage.heads & heads.hindering
    claimed = stage.home | stage.heads & heads.blocking | hindering
    while hindering:
        claim = only_lowest(heads.hindered[lowest(hindering)] & ~claimed)
        claimed |= claim
        moves += claim != 0
        hindering &= hindering - 1
    return max(moves, int(stage.home != ALL_CARDS))


@inlined
def _study(heads: Record, card: int, bed: Record) -> None:
    """Autoplay takes a card after the lower ones of its suit and, from a three up, other colour.

    So where a head blocks nothing, any lower card beneath it has the other suit of its colour. That
    card keeps autoplay from the other colour's cards of the ranks between the two, from a three up.
    These are *hindered*: if the head is to wait for autoplay, they must first go home by hand.
    """
    suit, lower = CLUBS << (card & 3), (1 << (card & ~3)) - 1
    opposite = 0 if ACES_AND_TWOS >> card & 1 else other_colour(suit) & lower
    heads.covers[card] = run_of(bed.uncovered)
    if bed.cards & (suit & lower | opposite):
        heads.blocking |= 1 << card
    else:
        heads.hindered[card] = opposite & ~ACES_AND_TWOS & -16 << (lowest(bed.cards) & ~3)
        heads.hindering |= int(heads.hindered[card] != 0) << card
