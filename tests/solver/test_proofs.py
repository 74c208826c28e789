"""The exhaustive search, and its bound, against a search that leaves nothing out."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate

import pytest

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import DECK, RANK, SUIT
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.playing import RULES_VERSION
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.core.lines import after
from tests.solver.plain_search import LOST, TOO_LARGE, fewest_moves
from tests.solver.shipped import FEWER_CELLS


def scattered(chance, cells):
    """Few cards, in few columns, with uneven foundations. Autoplay may be waiting."""
    level = chance.randint(7, 10)
    foundations = tuple(level + chance.randint(-2, 2) for _ in range(4))
    cards = [card for card in DECK if RANK[card] > foundations[SUIT[card]]]
    chance.shuffle(cards)
    held = [cards.pop() if chance.random() < 0.6 else None for _ in range(cells)]
    columns, used = [[] for _ in range(8)], chance.randint(2, 8)
    for place, card in enumerate(cards):
        columns[place if place < used else chance.randrange(min(used, 3))].append(card)
    return Position(tuple(map(tuple, columns)), tuple(held), foundations)


def low_cards_buried(chance, cells):
    """Every rank is in play, so aces and twos count, but only a few cards are out of order."""
    cards = sorted(DECK, key=lambda card: -RANK[card] - chance.random())
    for _ in range(chance.randint(3, 9)):
        place = chance.randrange(chance.choice((1, 36)), 52)
        cards.insert(max(place - chance.randint(6, 28), 0), cards.pop(place))
    held = [
        cards.pop(chance.randrange(30)) if chance.random() < 0.7 else None for _ in range(cells)
    ]
    columns = [[] for _ in range(8)]
    for place, card in enumerate(cards):
        columns[place if place < 8 else chance.randrange(8)].append(card)
    return Position(tuple(map(tuple, columns)), tuple(held), (0, 0, 0, 0))


def in_colours(chance, cells):
    """Cards lie on lower ones of their colour's other suit, where the bound is subtlest."""
    level = chance.randint(7, 9)
    cards = [card for card in DECK if RANK[card] > level]
    chance.shuffle(cards)
    columns = [[cards.pop()] for _ in range(8)]
    held = tuple(cards.pop() if chance.random() < 0.5 else None for _ in range(cells))
    for card in sorted(cards, key=lambda card: RANK[card] + 3 * chance.random()):
        lower = [[each for each in column if RANK[each] < RANK[card]] for column in columns]
        fitting = [
            column
            for column, beneath in zip(columns, lower, strict=True)
            if all(SUIT[each] == 3 - SUIT[card] for each in beneath)
        ]
        chance.choice(fitting or columns).append(card)
    return Position(tuple(map(tuple, columns)), held, (level,) * 4)


@cache
def won_game(cells, place):
    """The positions of a game on a deal that ships for so many cells, or for fewer."""
    entries = [each for each in FEWER_CELLS if int(each["cells"]) == min(cells, 3)]
    position = deal(int(entries[place]["deal"]), cells)
    return list(accumulate(api.solve(position).moves, after, initial=position))


def end_of_a_game(chance, cells):
    """Part of a winning line, and then a slip or two."""
    position = won_game(cells, chance.randrange(60))[-chance.randint(5, 15 - 2 * cells)]
    for _ in range(chance.randint(0, 2)):
        legal = rules.options(position).legal
        if moves := [Move(card, pile) for card in legal for pile in legal[card]]:
            position = after(position, chance.choice(moves))
    return position


def compare(make, cells, count, budget):
    chance, lengths = random.Random(f"{make.__name__} {cells}"), Counter()
    while lengths.total() < count:
        position = make(chance, cells)
        if position.is_won or (fewest := fewest_moves(position, budget)) == TOO_LARGE:
            continue
        lengths[fewest] += 1
        if fewest == LOST:
            assert api.line_within(position, 200).verdict == "unwinnable", position
            continue
        assert api.line_within(position, fewest - 1).verdict == "unwinnable", position
        # With no move to spare, a bound that is ever too high on the way loses the win.
        for limit in (fewest, fewest + 1):
            assert len(api.line_within(position, limit).moves) == fewest, position
    return lengths


@pytest.mark.parametrize("cells", [1, 2, 3, 4])
@pytest.mark.parametrize("make", [scattered, low_cards_buried, in_colours, end_of_a_game])
def test_a_proof_agrees_with_a_plain_search(make, cells):
    lengths = compare(make, cells, 250, 40_000)
    assert max(lengths) >= 5


@pytest.mark.parametrize("make", [scattered, in_colours])
def test_so_does_a_proof_with_no_cells(make):
    assert max(compare(make, 0, 250, 40_000)) >= 5


def test_the_stored_proofs_are_of_todays_rules():
    """New rules need a new bound and a new catalogue."""
    assert RULES_VERSION == 1


def test_a_shorter_line_is_found_and_proved(wins):
    """The beams leave deal 2,100,010 a move over."""
    position = deal(2_100_010)
    assert len(api.par_line(position).moves) == 34
    verdict, moves, proved = api.shortest_line(position)
    assert (verdict, len(moves), proved) == ("winnable", 33, True)
    assert wins(position, moves)


@pytest.mark.parametrize("budget", [1, 300, 5_000, 100_000])
def test_a_search_that_runs_out_of_budget_proves_nothing(budget):
    position = deal(2_100_010)
    assert api.line_within(position, 33, budget) == ("unknown", ())
    assert api.shortest_line(position, budget) == (*api.par_line(position), False)


def test_no_budget_gives_a_wrong_answer():
    """Each part of the memory is the first to fill for some of these."""
    chance, verdicts = random.Random(1), Counter()
    for _ in range(400):
        position = scattered(chance, chance.randint(1, 4))
        if fewest := len(api.line_within(position, 6).moves):
            found = api.line_within(position, fewest + chance.randint(0, 3), chance.randint(1, 900))
            assert (found.verdict, len(found.moves)) in {("winnable", fewest), ("unknown", 0)}
            verdicts[found.verdict] += 1
    assert min(verdicts["winnable"], verdicts["unknown"]) > 20


def test_a_lost_deal_has_no_proved_line():
    assert api.shortest_line(deal(11982)) == ("unwinnable", (), False)


def test_a_long_proof_pauses_to_report_its_progress():
    reports = []
    found = api.shortest_line(deal(2_100_016), 8_000_000, lambda *report: reports.append(report))
    assert found.proved
    assert {moves for moves, _ in reports} == {len(found.moves) - 1}
    assert len(reports) > 1
    assert reports == sorted(reports)
