"""Trains the network that guides the beam: python -m benchmarks.train_network

It starts from games/solver/network.npy, and writes the result over it. It learns from its own
searches: in each round of a beam that won, the node that led to the win should have looked better
than its rivals. It sees only deals above two million.
"""

import argparse

import numba
import numpy as np

from benchmarks.tune_solver import any_deals
from games.solver.core import seen
from games.solver.core.cardsets import ALL_CARDS
from games.solver.core.compiling import Array, Record, entry_point, inlined, record_type
from games.solver.core.edges import MOST_EDGES, follow, list_edges
from games.solver.core.nodes import bed_of
from games.solver.core.workspace import Workspace
from games.solver.par import paths
from games.solver.par.features import FIRST_BED, describe, describe_bed
from games.solver.par.network import NETWORK_FILE, UNITS, WEIGHT_SCALE, Network, network_with

# How many deals a generation plays with each number of free cells.
DEALS_BY_CELLS = {4: 200, 3: 20, 2: 15, 1: 15}
# A group of examples is the node that led to the win, then some nodes made by a random move, and
# then some that the beam kept.
GROUP, RANDOM_RIVALS = 16, 2
GROUPS_PER_BATCH = 64
# How far one move of difference between two estimates shifts the log-odds.
SHARPNESS = 1.5
# The weight of a second aim, that an estimate should be the number of moves that remained.
LENGTH_WEIGHT = 0.03
MOST_FEATURES = 340
EXAMPLE = record_type(
    moves="f4", size="i4", numbers=("i2", MOST_FEATURES), counts=("i1", MOST_FEATURES)
)


@entry_point
def write_examples(
    cells: int, won: int, seed: int, network: Network, workspace: Workspace, examples: Array
) -> int:
    """A group for each round of the search that has just won. Returns the number of examples."""
    beds, nodes, edges, rounds = workspace[:4]
    rounds[0] = 0
    for number in range(1, won + 1):
        rounds[number] = rounds[edges[nodes[number].edge].origin] + 1
    end, winner, spare = 0, edges[nodes[won].edge].origin, len(edges) - MOST_EDGES
    while winner and end + GROUP <= len(examples):
        first = last = winner
        while rounds[first - 1] == rounds[winner]:
            first -= 1
        while rounds[last + 1] == rounds[winner]:
            last += 1
        examples[end].moves = rounds[won] - rounds[winner]
        _write_features(nodes[winner], cells, beds, network, examples[end])
        for member in range(1, GROUP):
            seed = seen.scramble(seed + 1)
            draw = seed >> 32 & 0xFFFFFF
            if member > RANDOM_RIVALS and last > first:
                kept = first + draw % (last - first)
                rival = nodes[kept + (kept >= winner)]
            else:
                origin = edges[winner if member == 1 else first + draw % (last - first + 1)].origin
                moves = list_edges(nodes[origin], cells, 0, False, edges, spare) - spare
                edge = spare + (draw >> 10) % moves
                edges[edge].origin = origin
                rival = follow(nodes, beds, edges, edge, won + 1)
            _write_features(rival, cells, beds, network, examples[end + member])
        end, winner = end + GROUP, edges[winner].origin
    return end


@inlined
def _write_features(
    node: Record, cells: int, beds: Array, network: Network, example: Record
) -> None:
    features = network.features
    example.size = 0
    _append(features, describe(node, cells, beds, network.layers, features), example)
    for pile in range(8):
        bed = bed_of(node.columns[pile])
        while bed:
            _append(features, describe_bed(beds[bed], beds, features, 0), example)
            bed = bed_of(beds[bed].uncovered)


@inlined
def _append(features: Array, end: int, example: Record) -> None:
    for place in range(end):
        feature = features[place]
        example.numbers[example.size], example.counts[example.size] = feature.number, feature.count
        example.size += feature.count != 0 and feature.number < FIRST_BED


@numba.njit(fastmath=True)
def gradient(weights: Array, examples: Array, groups: Array) -> tuple[Array, float]:
    """Of the cross-entropy of picking each group's first example, and that cross-entropy."""
    slopes = np.zeros_like(weights)
    hidden, errors = np.empty((GROUP, UNITS), np.float32), np.empty(GROUP, np.float32)
    back, loss = np.empty(UNITS, np.float32), 0.0
    for first in groups * GROUP:
        hidden[:], errors[:] = 0, 0
        for member in range(GROUP):
            example = examples[first + member]
            for place in range(example.size):
                number, count = np.uint64(example.numbers[place]), np.float32(example.counts[place])
                for unit in range(UNITS):
                    hidden[member, unit] += count * weights[number, unit]
            for unit in range(UNITS):
                hidden[member, unit] = max(hidden[member, unit], 0)
                errors[member] += hidden[member, unit] * weights[-1, unit]
        miss = errors[0] - examples[first]["moves"]
        errors[:] = np.exp(SHARPNESS * (errors.min() - errors))
        errors /= -errors.sum()
        loss -= np.log(1e-9 - errors[0])
        errors[0] += 1 + LENGTH_WEIGHT * miss
        for member in range(GROUP):
            example, error = examples[first + member], errors[member]
            for unit in range(UNITS):
                slopes[-1, unit] += error * hidden[member, unit]
                back[unit] = error * weights[-1, unit] * (hidden[member, unit] > 0)
            for place in range(example.size):
                number, count = np.uint64(example.numbers[place]), np.float32(example.counts[place])
                for unit in range(UNITS):
                    slopes[number, unit] += count * back[unit]
    return slopes, loss / len(groups)


@numba.njit(fastmath=True, error_model="numpy")
def adam_step(weights: Array, slopes: Array, mean: Array, square: Array, rate: float) -> None:
    f = np.float32
    for row in range(len(weights)):
        for unit in range(UNITS):
            slope = slopes[row, unit] + f(1e-6)
            mean[row, unit] += f(0.1) * (slope - mean[row, unit])
            square[row, unit] += f(0.002) * (slope * slope - square[row, unit])
            weights[row, unit] -= f(rate) * mean[row, unit] / (np.sqrt(square[row, unit]) + f(0.1))


def as_integers(weights: Array) -> Array:
    scaled: Array = np.rint(weights * WEIGHT_SCALE)
    return scaled.astype(np.int16)


def play_deals(weights: Array, width: int, random: np.random.Generator, examples: Array) -> int:
    """Write examples, and return how many."""
    network, end = network_with(as_integers(weights)), 0
    for cells, count in DEALS_BY_CELLS.items():
        for start in any_deals(count, cells)(random).reshape(-1, 1):
            last, workspace = paths.run_beam(start, network, width)
            if workspace.nodes[last]["home"] == ALL_CARDS:
                end += write_examples(cells, last, end, network, workspace, examples[end:])
    return end


def train(weights: Array, generations: int, width: int, rate: float) -> None:
    random = np.random.default_rng(list(as_integers(weights[-1]).tobytes()))
    examples = np.zeros(sum(DEALS_BY_CELLS.values()) * paths.MOST_ROUNDS * GROUP, EXAMPLE)
    mean, square = np.zeros_like(weights), np.full_like(weights, 30)
    for generation in range(generations):
        groups = random.permutation(play_deals(weights, width, random, examples) // GROUP)
        losses = []
        for first in range(0, len(groups), GROUPS_PER_BATCH):
            slopes, loss = gradient(weights, examples, groups[first : first + GROUPS_PER_BATCH])
            adam_step(weights, slopes, mean, square, rate * (1.02 - generation / generations))
            losses.append(loss)
        if generation % 10 == 0:
            print(f"Generation {generation}: loss {np.mean(losses):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that guides the beam search.")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--width", type=int, default=64, help="of the beam")
    parser.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
    arguments = parser.parse_args()
    weights = np.load(NETWORK_FILE).astype(np.float32) / WEIGHT_SCALE
    train(weights, arguments.generations, arguments.width, arguments.rate)
    np.save(NETWORK_FILE, as_integers(weights))


if __name__ == "__main__":
    main()
