import random

import pytest

from games.engine import origins
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.solver import api


@pytest.fixture(scope="module")
def lines():
    found = {}
    for number in range(1, 41):
        found[number] = line = [deal(number)]
        for move in api.solve(deal(number)).moves:
            line.append(rules.play(line[-1], move, autoplay=True)[0])
    return found


def wander(position, moves, chance):
    for _ in range(moves):
        legal = rules.options(position).legal
        if choices := [Move(card, to) for card in sorted(legal) for to in legal[card]]:
            position = rules.play(position, chance.choice(choices), chance.random() < 0.5)[0]
    return position


def shuffled(position, chance):
    held = tuple(card for card in reversed(position.cells) if card)
    return Position(tuple(chance.sample(position.columns, 8)), held, position.foundations)


def test_every_position_on_a_line_or_near_it_is_recognised_unless_it_wins_itself(lines):
    chance = random.Random(1)
    for number, line in lines.items():
        for reached in line:
            for moves in range(5):
                position = shuffled(wander(reached, moves, chance), chance)
                is_known = origins.comes_from(position, deal(number), reached)
                assert is_known or rules.is_trivial(position), (number, position)


def test_a_few_mistyped_cards_do_not_hide_a_deal():
    chance = random.Random(2)
    for number in range(1, 200):
        columns = [list(column) for column in deal(number).columns]
        for one, other in (chance.sample(columns, 2) for _ in range(4)):
            depth = chance.randrange(6)
            one[depth], other[depth] = other[depth], one[depth]
        assert origins.comes_from(Position(tuple(map(tuple, columns))), deal(number))


def test_no_position_is_taken_for_another_deals(lines):
    others = [deal(number) for number in range(1001, 1041)]
    positions = [position for line in lines.values() for position in line]
    assert len(positions) * len(others) > 50_000
    assert not any(origins.comes_from(each, other, other) for each in positions for other in others)


def test_an_endgame_is_seldom_taken_for_that_of_a_game_which_is_nearly_won(lines):
    alarms = [
        origins.comes_from(position, other[0], other[-1])
        for line in lines.values()
        for position in line
        for other in lines.values()
        if other is not line
    ]
    assert sum(alarms) < len(alarms) / 2000
