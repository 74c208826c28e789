"""The features that `scoring` adds up, and sets of weights for them, tuned by tune_solver.py."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from games.solver.core.compiling import Array, record_type

# A card is *due* if its foundation takes it next, and *soon* if it comes after a due card.
# A *blocker* lies somewhere above a card of lower rank.
WEIGHTS = record_type(
    # The cards of a bed.
    buried_run="i8",
    buried_card="i8",
    buried_blocking_run="i8",
    buried_over_own_suit="i8",
    buried_over_parent="i8",
    buried_rank_gap="i8",
    buried_over_lower="i8",
    buried_over_low="i8",
    buried_over_any="i8",
    buried_rank="i8",
    buried_base="i8",
    buried_low_base="i8",
    # The run that ends a column.
    covering_card="i8",
    blocking_run="i8",
    low_base="i8",
    bare_run="i8",
    # Cards that the foundations are waiting for.
    due_buried="i8",
    due_deep="i8",
    due_cover="i8",
    soon_buried="i8",
    # What a column could do next.
    free_card_due="i8",
    free_card_safe="i8",
    free_card_takes_held="i8",
    run_has_place="i8",
    # Free space, held cards and foundations.
    space=("i8", 15),  # By empty columns (0, 1, more), then by empty cells (0 to 4).
    held_rank="i8",
    held_has_place="i8",
    held_soon="i8",
    card_home="i8",
    uneven_foundations="i8",
    # The kind of move.
    to_home="i8",
    to_cell="i8",
    to_empty_column="i8",
    from_cell="i8",
    splitting_run="i8",
    same_source="i8",
    # For each node already reached with the same cards buried. It stops a search from circling.
    familiar="i8",
)

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


@cache
def weights_named(name: str) -> Array:
    """An array of one set."""
    weights = np.zeros(1, WEIGHTS)
    for feature, weight in json.loads(WEIGHTS_FILE.read_text())[name].items():
        weights[feature] = weight
    return weights
