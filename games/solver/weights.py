"""Named sets of weights for `scoring`. benchmarks/tune_solver.py writes them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from games.solver.compiling import Array
from games.solver.scoring import WEIGHTS

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


@cache
def weights_named(name: str) -> Array:
    """An array of one set."""
    weights = np.zeros(1, WEIGHTS)
    for feature, weight in json.loads(WEIGHTS_FILE.read_text())[name].items():
        weights[feature] = weight
    return weights
