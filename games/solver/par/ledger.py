"""What the exhaustive search has reached, and the memory that holds it.

Whole stages and whole arrangements are compared, so no result rests on a hash.
"""

import threading
from typing import NamedTuple

import numpy as np

from games.solver.core.compiling import Array, Record, inlined, record_type
from games.solver.core.nodes import BED, MOST_BEDS, NODE
from games.solver.core.seen import scramble
from games.solver.par.arrangements import ARRANGEMENT, TARGETS
from games.solver.par.stages import HEADS, LAYERS, STAGE, layer_of

NONE = -1
# Arrangements are numbered in 32 bits.
LARGEST_BUDGET = 2_000_000_000
# Every card to each target.
MOST_MOVES = 52 * TARGETS
# Few enough to stay in the processor's cache.
_VISIT_SLOTS = 1 << 15
_kept = threading.local()

# The arrangements that one card's moves bring from one stage to another, fewest moves first.
_PARCEL = record_type(start="i4", end="i4", earlier="i4")
# An arrangement of the stage in hand.
_VISIT = record_type(
    first="i8",
    second="i8",
    # By target, the cards that can leave the stage.
    cards=("i8", TARGETS),
    number="i4",
    spent="i4",
    earlier="i4",  # In its slot.
)
_TALLY = record_type(
    arrangements="i8",
    stages="i8",
    parcels="i8",
    visits="i8",
    # Those of earlier stages. Slots count from here, so they never need emptying.
    past_visits="i8",
    layers=("i4", LAYERS),  # The next stage to search in each.
)


class Ledger(NamedTuple):
    tallies: Array
    arrangements: Array
    stages: Array
    stage_slots: Array
    parcels: Array
    visits: Array
    visit_slots: Array
    # For reading the start.
    heads: Array
    nodes: Array
    beds: Array


def ledger_for(budget: int) -> Ledger:
    """For so many arrangements. The other parts are seldom the first to fill."""
    if not 0 <= budget <= LARGEST_BUDGET:
        raise ValueError(f"A proof holds from 0 to {LARGEST_BUDGET:,} positions.")
    stages = min(budget // 2, budget // 128 + 100_000) + 2
    tallies = np.zeros(1, _TALLY)
    tallies["layers"] = NONE
    return Ledger(
        tallies,
        _kept_arrangements(budget + MOST_MOVES),
        np.empty(stages, STAGE),
        np.full(2 << stages.bit_length(), NONE, np.int32),
        np.empty(6 * stages, _PARCEL),
        np.empty(min(budget, budget // 128 + 50_000) + MOST_MOVES, _VISIT),
        np.full(_VISIT_SLOTS, NONE, np.int32),
        np.empty(1, HEADS),
        np.empty(1, NODE),
        np.empty(MOST_BEDS, BED),
    )


def _kept_arrangements(count: int) -> Array:
    """Touching fresh memory would take a third of the time."""
    if len(getattr(_kept, "arrangements", ())) < count:
        _kept.arrangements = np.empty(count, ARRANGEMENT)
    kept: Array = _kept.arrangements
    return kept[:count]


@inlined
def has_room(ledger: Ledger, arrangements: int, visits: int) -> bool:
    """For so many more, and for one more stage and parcel."""
    tally = ledger.tallies[0]
    return bool(
        tally.arrangements + arrangements <= len(ledger.arrangements)
        and tally.visits + visits <= len(ledger.visits)
        and tally.stages < len(ledger.stages)
        and tally.parcels < len(ledger.parcels)
    )


@inlined
def draft_stage(ledger: Ledger) -> Record:
    """The place where a stage is written, before `deliver` keeps it or finds its equal."""
    return ledger.stages[ledger.tallies[0].stages]


@inlined
def deliver(ledger: Ledger, end: int) -> None:
    """Keep the arrangements written up to `end`, as a parcel for the draft stage."""
    tally = ledger.tallies[0]
    stage, parcel = _enter_stage(ledger), ledger.parcels[tally.parcels]
    parcel.start, parcel.end, parcel.earlier = tally.arrangements, end, stage.parcel
    stage.parcel = tally.parcels
    tally.parcels += 1
    tally.arrangements = end


@inlined
def first_to_arrive(ledger: Ledger, stage: Record) -> int:
    """The number of an arrangement with the fewest moves spent."""
    arrangements, parcel = ledger.arrangements, ledger.parcels[stage.parcel]
    best: int = parcel.start
    while parcel.earlier != NONE:
        parcel = ledger.parcels[parcel.earlier]
        if arrangements[parcel.start].spent < arrangements[best].spent:
            best = parcel.start
    return best


@inlined
def forget_visits(ledger: Ledger) -> None:
    tally = ledger.tallies[0]
    tally.past_visits += tally.visits
    tally.visits = 0


@inlined
def visit(ledger: Ledger, first: int, second: int, number: int, spent: int) -> Record:
    """The visit to an arrangement of the stage in hand. A new one takes this number."""
    tally, visits, slots = ledger.tallies[0], ledger.visits, ledger.visit_slots
    slot = _hash(first, second) & _VISIT_SLOTS - 1
    last = place = slots[slot] - tally.past_visits
    while place >= 0:
        if (visits[place].first ^ first) | (visits[place].second ^ second) == 0:
            return visits[place]
        place = visits[place].earlier
    new = visits[tally.visits]
    new.first, new.second, new.earlier = first, second, last
    new.number, new.spent = number, spent
    slots[slot] = tally.past_visits + tally.visits
    tally.visits += 1
    return new


@inlined
def _enter_stage(ledger: Ledger) -> Record:
    tally, slots, draft = ledger.tallies[0], ledger.stage_slots, draft_stage(ledger)
    slot = _hash(draft.heads, draft.home) & len(slots) - 1
    while slots[slot] != NONE:
        known = ledger.stages[slots[slot]]
        if known.heads == draft.heads and known.home == draft.home:
            return known
        slot = slot + 1 & len(slots) - 1
    draft.parcel, draft.next = NONE, tally.layers[layer_of(draft)]
    slots[slot] = tally.layers[layer_of(draft)] = tally.stages
    tally.stages += 1
    return draft


@inlined
def _hash(first: int, second: int) -> int:
    return scramble(first * 0x9E3779B97F4A7C1 + second) >> 36
