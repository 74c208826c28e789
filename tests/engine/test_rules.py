import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import DECK, RANK, RANKS, SUITS
from games.engine.shared.rules.dealing import LAST_DEAL, deal
from games.engine.shared.rules.position import PILES
from games.engine.wording import describe_move, explain_refusal
from tests.harness.games import arrange


def test_deals_are_microsofts():
    assert " ".join(deal(1).columns[0]) == "JD KD 2S 4C 3S 6D 6S"
    assert [column[0] for column in deal(617).columns] == [
        "7D",
        "AD",
        "5C",
        "3S",
        "5S",
        "8C",
        "2D",
        "AH",
    ]
    assert [len(column) for column in deal(LAST_DEAL).columns] == [7, 7, 7, 7, 6, 6, 6, 6]


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_other_numbers_are_no_deal(number):
    with pytest.raises(ValueError, match="numbered from 1"):
        deal(number)


def with_long_run(target):
    """One free cell, two empty columns, and a run of ten in column 1."""
    run = "QS JH TS 9H 8S 7H 6S 5H 4S 3H"
    return arrange(run, target, "KC", "KD", "KH", "KS", cells="2C 2D 2H", rest_in=6)


@pytest.mark.parametrize(
    ("target", "card", "to", "allowed"),
    [
        ("JD", "TS", "2", True),
        ("QC", "JH", "2", False),
        ("JD", "6S", "7", True),
        ("JD", "7H", "7", False),
    ],
    ids=["8 onto a card", "9 onto a card", "4 into an empty column", "5 into an empty column"],
)
def test_a_run_needs_room(target, card, to, allowed):
    assert rules.is_legal(with_long_run(target), Move(card, to)) == allowed


@pytest.mark.parametrize(
    ("position", "card", "piles", "clickable"),
    [
        (arrange("9C AS", "2H", rest_in=2), "AS", "h2345678abcd", True),
        (arrange("9C 7H", "", "8S", "8D", "8C", rest_in=4), "7H", "352678abcd", True),
        (arrange("7H", "2D 8S", "5D 8C", "KD", rest_in=4), "7H", "32abcd5678", True),
        (arrange("KD", "2D 8S", "5D 8C", cells="7H", rest_in=1), "7H", "3245678bcd", True),
        (arrange("7H", "2D 8S", "KH 2H 8C", "KD", rest_in=4), "7H", "23abcd5678", True),
        (arrange("9C 7H", "KD", cells="2C - 2D", rest_in=2), "7H", "345678bd", True),
        (arrange("7H", "KD", rest_in=2), "7H", "abcd345678", True),
        (arrange("8S 7H", "KD", rest_in=2), "8S", "345678", False),
        (
            arrange(*["KC", "KD", "KH", "KS", "QC", "QD", "QH", "QS"], cells="7H", rest_in=1),
            "7H",
            "bcd",
            False,
        ),
    ],
    ids=[
        "a foundation first",
        "an occupied column before an empty one",
        "the parent whose column has the lowest card comes second",
        "and so it does for a card in a cell",
        "the left parent when their lowest cards are equal",
        "an empty column before a cell",
        "a lone card prefers a cell to an empty column",
        "a whole column only by drag",
        "cell to cell only by drag",
    ],
)
def test_destinations_come_best_first(position, card, piles, clickable):
    options = rules.options(position)
    assert "".join(options.legal[card]) == piles
    assert (card not in options.drag_only) == clickable


def test_autoplay_keeps_a_card_that_another_may_need():
    position = arrange("AS 3H 2H AH", "KD", rest_in=2)
    after, sent = rules.send_safe_cards_home(position)
    assert sent == ("AH", "2H")
    assert "h" in rules.options(after).legal["3H"]


def test_autoplay_takes_a_card_once_both_opposite_suits_are_one_below():
    position = arrange("3H 2H AH", "2S AS", "2C AC", "KD", rest_in=4)
    assert rules.send_safe_cards_home(position)[0].foundations == (2, 0, 3, 2)


@pytest.mark.parametrize(
    ("card", "to", "reason"),
    [
        ("JH", "2", "Only 8 cards can move: free a cell."),
        ("JH", None, "Only 8 cards can move: free a cell."),
        ("7H", "7", "Only 4 cards can move to an empty column: free a cell."),
        ("3H", "a", "That free cell is taken."),
        ("4S", "d", "A free cell holds only one card."),
        ("3H", "h", "That foundation needs the ace of hearts next."),
        ("3H", "3", "does not go on the king of clubs"),
        ("AC", "h", "The ace of clubs is covered"),
    ],
)
def test_a_refusal_names_its_cause(card, to, reason):
    assert reason in explain_refusal(with_long_run("QC"), card, to)


def allowed_by_the_rules(position, card, to):
    """The six rules once more, written for plainness rather than speed."""

    def fits(child, parent):
        return RANK[child] + 1 == RANK[parent] and (child[1] in "DH") != (parent[1] in "DH")

    source, run = position.locate(card)
    if source in ("h", to) or not all(fits(child, parent) for parent, child in pairwise(run)):
        return False
    if to == "h":
        return len(run) == 1 and position.foundations[SUITS.index(card[1])] == RANK[card] - 1
    target = position.cards_in(to)
    if to in "abcd":
        return len(run) == 1 and not target
    room = 2 ** position.columns.count(()) * (position.cells.count(None) + 1)
    return fits(card, target[-1]) and len(run) <= room if target else len(run) <= room / 2


@given(st.integers(0, 10**9), st.integers(0, 9), st.integers(3, 8))
def test_legal_moves_are_exactly_those_the_rules_allow(seed, ranks_home, columns_used):
    chance = random.Random(seed)
    cards = list(DECK[4 * ranks_home :])
    chance.shuffle(cards)
    position = arrange(*[" ".join(cards[start::columns_used]) for start in range(columns_used)])
    for _ in range(12):
        legal = rules.options(position).legal
        listed = [Move(card, to) for card, piles in legal.items() for to in piles]
        every = {Move(card, to) for card in cards for to in PILES}
        assert sorted(listed) == sorted(
            move for move in every if allowed_by_the_rules(position, *move)
        )
        assert all(rules.is_legal(position, move) for move in listed)
        refused = chance.choice(sorted(every - set(listed)))
        assert not rules.is_legal(position, refused)
        assert explain_refusal(position, *refused).endswith(".")
        if not listed:
            break
        move = chance.choice([move for move in listed if move.to.isdigit()] or listed)
        assert describe_move(position, move).endswith(".")
        position = rules.play(position, move, autoplay=seed % 2 == 0)[0]
        in_play = [card for pile in (*position.columns, position.cells) for card in pile if card]
        home = [
            r + s for s, top in zip(SUITS, position.foundations, strict=True) for r in RANKS[:top]
        ]
        assert sorted(in_play + home) == sorted(DECK)
