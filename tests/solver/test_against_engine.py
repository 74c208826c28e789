"""The solver has its own moves and autoplay. A proof of loss is only as good as they are."""

import random
from functools import reduce
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import CELLS, COLUMNS, Position
from games.solver import api
from games.solver.core import seen, starts
from games.solver.core.cardsets import harmless_cards
from games.solver.core.compiling import entry_point
from games.solver.core.edges import list_edges
from games.solver.core.lines import after
from games.solver.core.nodes import CELL, HOME, NODE, play, set_up
from games.solver.core.workspace import workspace_for
from games.solver.search.attempts import best_first
from games.solver.search.weights import weights_named
from tests.solver.shipped import PUZZLES, read_puzzle


@entry_point
def expand(start, workspace):
    """Leaves each edge from the start in `edges`, and the node it leads to one place later."""
    nodes, beds, edges = workspace.nodes, workspace.beds, workspace.edges
    set_up(nodes[0], beds, start[0])
    end = list_edges(nodes[0], start[0].cells, 0, False, edges, 0)
    for number in range(end):
        nodes[number + 1] = nodes[0]
        play(nodes[number + 1], beds, edges[number])
    return end


@entry_point
def same(nodes):
    nodes[0].fingerprint = nodes[1].fingerprint = 0
    return seen._same(nodes[0], nodes[1])


@entry_point
def harmless(home):
    return harmless_cards(home)


def cards_of(card_set):
    return [card for number, card in enumerate(DECK) if card_set >> number & 1]


def shape_of_node(solver_node, beds):
    def unpack(column):
        below = unpack(int(beds[column >> 52]["uncovered"])) if column >> 52 else ()
        return (*below, *reversed(cards_of(column)))

    columns = sorted(map(unpack, solver_node["columns"].tolist()))
    return tuple(columns), frozenset(cards_of(int(solver_node["held"])))


def shape(position):
    """A position, without the order of its columns and cells."""
    return tuple(sorted(position.columns)), frozenset(filter(None, position.cells))


def legal_moves(position):
    legal = rules.options(position).legal
    return [Move(card, pile) for card, piles in legal.items() for pile in piles]


def reachable(position):
    """Every position that can follow, by the engine alone and with no autoplay."""
    found, waiting = {shape(position): position}, [position]
    while waiting:
        current = waiting.pop()
        for move in legal_moves(current):
            after = rules.make_move(current, move)
            if found.setdefault(shape(after), after) is after:
                yield after
                waiting.append(after)


def wander(position, chance, count):
    for _ in range(count):
        if moves := legal_moves(position):
            position = rules.make_move(position, chance.choice(moves))
    return position


@st.composite
def positions(draw):
    """Part of a winning line, which makes runs and empty columns, and then random moves."""
    position = deal(draw(st.integers(1, 10_000)))
    line = api.hint_line(position, autoplay=False).moves
    for move in line[: draw(st.integers(0, len(line) - 1))]:
        position = rules.make_move(position, move)
    position = wander(position, random.Random(draw(st.integers(0, 999))), draw(st.integers(0, 8)))
    return api.with_cells(position, draw(st.integers(4 - position.cells.count(None), 4)))


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(positions())
def test_edges_are_exactly_the_engines_moves(position):
    def is_idle(move):
        return shape(rules.make_move(position, move)) == shape(position)

    def pile_number(pile):
        if pile in COLUMNS:
            return COLUMNS.index(pile) if position.cards_in(pile) else position.columns.index(())
        return CELL if pile in CELLS else HOME

    expected = {
        (move.card, pile_number(move.to)): shape(rules.play(position, move, autoplay=True)[0])
        for move in legal_moves(position)
        if not is_idle(move)
    }
    workspace = workspace_for(100)
    edges = workspace.edges[: expand(starts.from_position(position), workspace)]
    assert len(edges) == len(expected)
    assert expected == {
        (DECK[edge["card"]], edge["target"]): shape_of_node(after, workspace.beds)
        for edge, after in zip(edges, workspace.nodes[1:], strict=False)
    }


def fewest_moves(position, most):
    """By the engine alone, with autoplay on. None if it takes more than `most`."""
    seen_shapes, reached = {shape(position)}, [position]
    for moves in range(1, most + 1):
        following = (after(each, move) for each in reached for move in legal_moves(each))
        reached = [new for new in following if _is_added(seen_shapes, shape(new))]
        if any(each.is_won for each in reached):
            return moves
    return None


def _is_added(items, item):
    return item not in items and not items.add(item)


@pytest.mark.parametrize("cells", [4, 2])
def test_exhaustive_search_agrees_with_the_engines(cells):
    chance, lengths = random.Random(cells), set()
    for number in range(1, 21):
        position = api.with_cells(deal(number), cells)
        if line := api.solve(position, budget=20_000).moves:
            position = reduce(after, line[: -chance.randint(2, 3)], position)
            position = after(position, chance.choice(legal_moves(position)))
            if not position.is_won:
                lengths.add(expected := fewest_moves(position, 3))
                assert (len(api.line_within(position, 3).moves) or None) == expected
    assert lengths >= {2, 3, None}


@pytest.mark.parametrize("number", [1, 50, 100, 150, 151, 200, 250, 300])
def test_the_engine_finds_no_shorter_answer_to_a_puzzle(number):
    position, answer = read_puzzle(PUZZLES[number - 1])
    assert fewest_moves(position, len(answer) - 1) is None


def test_a_proved_loss_stands_with_no_autoplay_and_no_short_cuts():
    confirmed = 0
    for number in range(1, 25):
        position = api.with_cells(deal(number), 1)
        if api.verdict(position) == "unwinnable":
            following = list(islice(reachable(position), 500))
            assert not any(map(rules.is_trivial, following))
            confirmed += len(following) < 500
    assert confirmed >= 10


@pytest.mark.parametrize("number", [1, 3, 617])
def test_a_proof_visits_every_position_once(number):
    position = api.with_cells(deal(number), 1)
    found, waiting = {shape(position)}, [position]
    while waiting:
        assert len(found) < 5_000, "This deal is not lost with one free cell."
        current = waiting.pop()
        for move in legal_moves(current):
            after, _ = rules.play(current, move, autoplay=True)
            if shape(after) not in found:
                found.add(shape(after))
                waiting.append(after)
    # Where a move home costs something, no such move is forced.
    attempt = best_first(weights_named("first"), 50_000)._replace(move_cost=1, home_move_cost=1)
    outcomes, workspace = attempt.run(starts.from_position(position))
    nodes = workspace.nodes[: outcomes[0]["nodes"]]
    assert len(nodes) == len(found)
    assert {shape_of_node(each, workspace.beds) for each in nodes} == found


@pytest.mark.parametrize(
    ("foundations", "cards"),
    [
        ((0, 0, 0, 0), "AC AD AH AS"),
        ((4, 3, 3, 2), "4D 4H 5C 3S"),
        ((4, 3, 3, 1), "2S"),
        ((4, 3, 2, 2), "3H 3S 4D"),
    ],
)
def test_a_card_is_harmless_when_all_that_could_use_it_can_go_home(foundations, cards):
    home = starts.from_position(Position(((),) * 8, foundations=foundations))["home"][0]
    assert set(cards_of(harmless(home))) == set(cards.split())


def test_equal_fingerprints_do_not_make_nodes_equal():
    nodes = np.zeros(2, NODE)
    nodes["columns"] = [(1, 2, 4, 0, 0, 0, 0, 0), (0, 4, 2, 0, 0, 0, 0, 1)]
    assert same(nodes)
    nodes["columns"][1] = (3, 4, 0, 0, 0, 0, 0, 0)
    assert not same(nodes)
