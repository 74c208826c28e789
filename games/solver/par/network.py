"""A small neural network that estimates how many moves the player still needs from a node.

It has one hidden layer, and uses only integers, so that every machine gets the same estimates.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from games.solver.core.compiling import Array, Record, inlined
from games.solver.core.nodes import MOST_BEDS, bed_of
from games.solver.par.features import (
    FEATURE,
    FIRST_BED,
    LAYERS,
    MOST_FEATURES,
    describe,
    describe_bed,
    find_layers,
)

UNITS = 64
# A weight is stored as this many times its value.
WEIGHT_SCALE = 512
# An estimate of one move.
ONE_MOVE = 256
_OUTPUT_PER_ESTIMATE = WEIGHT_SCALE**2 // ONE_MOVE

# A row of weights for each feature, and then a row for the output.
NETWORK_FILE = Path(__file__).with_suffix(".npy")


class Network(NamedTuple):
    """The weights, and the memory that one search needs to apply them."""

    inputs: Array
    output: Array
    layers: Array
    features: Array


@cache
def trained_weights() -> Array:
    weights: Array = np.load(NETWORK_FILE)
    return weights


def network_with(weights: Array) -> Network:
    inputs = np.concatenate([weights[:-1], np.zeros((MOST_BEDS, UNITS), np.int16)])
    layers, features = np.empty(MOST_BEDS, LAYERS), np.empty(MOST_FEATURES, FEATURE)
    return Network(inputs, weights[-1], layers, features)


@inlined
def learn_beds(network: Network, beds: Array, bed_count: int) -> None:
    """Add up each bed's weights once a search, as its cards never change."""
    inputs, _, layers, features = network
    find_layers(beds, bed_count, layers)
    for number in range(1, bed_count):
        end = describe_bed(beds[number], beds, features, 0)
        for unit in range(UNITS):
            total = inputs[FIRST_BED + bed_of(beds[number].uncovered), unit]
            for place in range(end):
                total += inputs[features[place].number, unit]
            inputs[FIRST_BED + number, unit] = total


@inlined
def estimate(network: Network, node: Record, cells: int, beds: Array) -> int:
    end = describe(node, cells, beds, network.layers, network.features)
    output: int = _apply(network.inputs, network.output, network.features, end)
    return output // _OUTPUT_PER_ESTIMATE


def _generate_apply(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """max(0, the sum of count × inputs[number] over the features) · output.

    It is written with LLVM's vectors because Numba would keep the sum in memory, not in registers.
    """
    short, word = ir.IntType(16), ir.IntType(32)
    row, wide_row = ir.VectorType(short, UNITS), ir.VectorType(word, UNITS)
    inputs, output, features = (
        builder.bitcast(context.make_array(kind)(context, builder, array).data, item.as_pointer())
        for kind, array, item in zip(
            signature.args, arguments, (row, row, ir.ArrayType(word, 2)), strict=False
        )
    )
    zeros = row(None)
    total = cgutils.alloca_once_value(builder, zeros)  # type: ignore[no-untyped-call]
    with cgutils.for_range(builder, arguments[3]) as loop:
        number, count = (
            builder.load(builder.gep(features, [loop.index, word(field)])) for field in (0, 1)
        )
        counts = builder.insert_element(zeros, builder.trunc(count, short), word(0))
        counts = builder.shuffle_vector(counts, zeros, wide_row(None))
        weights = builder.load(builder.gep(inputs, [number]), align=2)
        builder.store(builder.add(builder.load(total), builder.mul(weights, counts)), total)
    hidden = builder.load(total)
    hidden = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
    products = builder.mul(
        builder.sext(hidden, wide_row), builder.sext(builder.load(output, align=2), wide_row)
    )
    add_up = cgutils.get_or_insert_function(  # type: ignore[no-untyped-call]
        builder.module, ir.FunctionType(word, [wide_row]), f"llvm.vector.reduce.add.v{UNITS}i32"
    )
    return builder.sext(builder.call(add_up, [products]), ir.IntType(64))


_apply: Any = intrinsic(
    lambda context, inputs, output, features, end: (
        types.int64(inputs, output, features, types.int64),
        _generate_apply,
    )
)
