"""Describes a node to the network, as a list of numbered features with a count for each.

Suits matter only by colour, so the features name ranks and how cards lie, never a suit.
"""

from itertools import accumulate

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
    other_colour,
    parents,
)
from games.solver.core.compiling import Array, Record, inlined, record_type
from games.solver.core.nodes import bed_of, run_of

FEATURE = record_type(number="i4", count="i4")
MOST_FEATURES = 160

# Sets of a bed's cards.
LAYERS = record_type(
    first="i8",  # Its top run.
    second="i8",
    third="i8",
    rest="i8",
    tails="i8",  # The lowest card of each run.
    blockers="i8",  # The highest card of each run that lies above a card of lower rank.
    settled="i8",  # The runs that do not, and so need never move.
)

# Each kind of feature has a range of numbers. A run has four kinds, and a buried run the same four.
_SHAPE, _LOWEST_BELOW, _BLOCKED, _PARENTS_BELOW, _RUN_FEATURES = accumulate(
    (13 * 5 * 2, 13 * 14, 13 * 27, 3 * 7 * 4 * 2), initial=0
)
_FREE_RUN, _BURIED_RUN, _HELD, _HELD_WAIT, _FOUNDATION, _SPACE, _COUNTS, _DIGGING, FEATURES = (
    accumulate(
        (_RUN_FEATURES, _RUN_FEATURES, 13 * 3, 8 * 8, 14 * 8, 5 * 5 * 4, 65, 5 * 6 * 4), initial=0
    )
)
# After those comes one number for each bed. It stands for the features of all the runs in that bed.
FIRST_BED = FEATURES


@inlined
def find_layers(beds: Array, bed_count: int, layers: Array) -> None:
    empty = layers[0]
    empty.first = empty.second = empty.third = empty.rest = 0
    empty.tails = empty.blockers = empty.settled = 0
    for number in range(1, bed_count):
        run = run_of(beds[number].uncovered)
        bed, below = layers[number], layers[bed_of(beds[number].uncovered)]
        bed.first, bed.second, bed.third = run, below.first, below.second
        bed.rest = below.third | below.rest
        blocker = _blocker(run, beds[bed_of(beds[number].uncovered)].cards)
        bed.tails, bed.blockers = below.tails | only_lowest(run), below.blockers | blocker
        bed.settled = below.settled | run * (blocker == 0)


@inlined
def describe_bed(bed: Record, beds: Array, features: Array, end: int) -> int:
    """Write the features of a bed's top run from `end` on, and return the new end."""
    below = beds[bed_of(bed.uncovered)].cards
    return _describe_run(run_of(bed.uncovered), below, 0, _BURIED_RUN, features, end)


@inlined
def describe(node: Record, cells: int, beds: Array, layers: Array, features: Array) -> int:
    """Write a node's features, and return how many there are."""
    top = free = first = second = third = rest = tails = blockers = settled = empty_columns = 0
    for pile in range(8):
        run, bed = run_of(node.columns[pile]), layers[bed_of(node.columns[pile])]
        top, free = top | run, free | only_lowest(run)
        first, second, third = first | bed.first, second | bed.second, third | bed.third
        rest, tails = rest | bed.rest, tails | bed.tails
        blocker = _blocker(run, beds[bed_of(node.columns[pile])].cards)
        blockers |= bed.blockers | blocker
        settled |= bed.settled | run * (blocker == 0)
        empty_columns += run == 0
    held, placeable = node.held, children(free)
    placeable_next = children(first & tails | held)

    end, lowest_in_play = 0, lowest(~node.home) >> 2
    # Each column: its bed, its free run, and how hard it is to dig out its lowest card.
    for pile in range(8):
        column = node.columns[pile]
        end = _add(FIRST_BED + bed_of(column), 1, features, end)
        below = beds[bed_of(column)].cards
        end = _describe_run(run_of(column), below, placeable, _FREE_RUN, features, end)
        bed = layers[bed_of(column)]
        cards, key = below | run_of(column), only_lowest(below)
        depth = (key & bed.first == 0) + (key & bed.rest != 0) + (key & (bed.third | bed.rest) != 0)
        wait = min((lowest(cards) >> 2) - lowest_in_play, 5)
        digging = (min(count(cards & blockers), 4) * 6 + wait) * 4 + depth
        end = _add(_DIGGING + digging, int(below != 0), features, end)

    due = due_cards(node.home)
    # Autoplay is waiting for these, because they have the lowest ranks still in play.
    urgent = due & ~parents(ALL_CARDS & ~node.home)
    # How deep the next cards to go home lie, and where the cards that must move could go.
    number = _COUNTS
    for layer in (held, free, top ^ free, first, second, third, rest):
        for wanted in (urgent, due, due << 4, due << 8):
            end = _add(number, count(layer & wanted), features, end)
            number += 1
    deep = third | rest
    must_move = (held, top & blockers, first & blockers, second & blockers, deep & blockers)
    for movers in must_move:
        for takers in (free, held, first & tails, second & tails, deep & tails):
            end = _add(number, count(movers & children(takers)), features, end)
            number += 1
    end = _add(number, count(free & parents(held | top & blockers)), features, end)
    end = _add(number + 1, count(free & parents(first & blockers)), features, end)
    number += 2
    for movers in must_move:
        for takers in (free & settled, tails & settled):
            end = _add(number, count(movers & children(takers)), features, end)
            number += 1

    # The free space, the foundations and the held cards.
    space = (cells * 5 + cells - count(held)) * 4 + min(empty_columns, 3)
    end = _add(_SPACE + space, 1, features, end)
    for suit in range(4):
        height = count(node.home & CLUBS << suit)
        lead = min(max(height - _opposite_height(node.home, suit), -3), 4)
        end = _add(_FOUNDATION + height * 8 + lead + 3, 1, features, end)
    while held:
        card = lowest(held)
        rank, suit = card >> 2, card & 3
        place = max(2 * (placeable >> card & 1), placeable_next >> card & 1)
        end = _add(_HELD + rank * 3 + place, 1, features, end)
        until_due = min(rank - count(node.home & CLUBS << suit), 7)
        until_safe = min(max(rank - _opposite_height(node.home, suit), 0), 7)
        end = _add(_HELD_WAIT + until_due * 8 + until_safe, 1, features, end)
        held &= held - 1
    return end


@inlined
def _describe_run(
    run: int, below: int, placeable: int, base: int, features: Array, end: int
) -> int:
    head = highest(run | 1)
    rank, length, present = head >> 2, count(run | 1 << head), int(run != 0)
    shape = (rank * 5 + min(length, 5) - 1) * 2 + (below == 0)
    lowest_below = rank * 14 + (lowest(below | 1 << 52) >> 2)
    lower = below & (1 << 4 * rank) - 1
    own_suit = count(lower & CLUBS << (head & 3))
    own_colour = count(lower & ~other_colour(CLUBS << (head & 3))) - own_suit
    opposite = count(lower) - own_suit - own_colour
    blocked = rank * 27 + min(own_suit, 2) * 9 + min(own_colour, 2) * 3 + min(opposite, 2)
    parents_below = count(below & parents(1 << head)) * 7 + min(count(below), 6)
    parents_below = (parents_below * 4 + min(length, 4) - 1) * 2 + (placeable >> head & 1)
    end = _add(base + _SHAPE + shape, present, features, end)
    end = _add(base + _LOWEST_BELOW + lowest_below, present, features, end)
    end = _add(base + _BLOCKED + blocked, present, features, end)
    return _add(base + _PARENTS_BELOW + parents_below, present, features, end)


@inlined
def _blocker(run: int, below: int) -> int:
    outranking: int = -16 << (lowest(below | 1 << 52) & ~3)
    return head_of(run) & outranking


@inlined
def _opposite_height(home: int, suit: int) -> int:
    """The height of the lower foundation of the other colour."""
    return int(min(count(home & CLUBS << (suit ^ 1)), count(home & CLUBS << (suit ^ 2))))


@inlined
def _add(number: int, times: int, features: Array, end: int) -> int:
    features[end].number, features[end].count = number, times
    return end + 1
