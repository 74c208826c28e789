import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.formats.notation import NotationError, read_line
from games.engine.formats.transcripts import read_transcript, write_transcript
from games.engine.shared import events, opening, rules
from games.engine.shared.game import Terms
from games.engine.shared.rules.dealing import LAST_DEAL, deal
from tests.harness.games import arrange


def begin(position, autoplay):
    return opening.begin(position, 0, Terms(), autoplay=autoplay, practice="")


def read_back(text, position):
    transcript = read_transcript(text)
    line = read_line(position, transcript.moves, autoplay_off=transcript.autoplay_off)
    game = begin(position, line.autoplay)
    for move in line.moves:
        game = game.after(events.Event(0, events.Moved(*move)))
    return game


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Deal 617\n3a", 617),
        ("#617 3a", 617),
        ("GAME #617: from a friend\r\n3a", 617),
        ("FreeCell game #11,000\n3a", 11000),
        ("Found online\n\nGame 1 000 000 (easy)\n3a", 1000000),
        ("Deal 617 is winnable in 52 moves: 3a", 617),
        ('{"deal": 617, "result": "winnable", "moves": "3a"}', 617),
        ("3a", None),
    ],
)
def test_a_title_gives_the_deal_and_takes_no_move(text, number):
    transcript = read_transcript(text)
    assert transcript.deal == number
    assert read_line(deal(1), transcript.moves) == read_line(deal(1), "3a")


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("#1 Att.:1 NumFcs=2 (Solution)\n", 2),
        ("#1 Attempt: 12 NumFcs=4\r\n", 4),
        ("Deal 1\nFree cells: 3\n", 3),
        ('{"deal": 1, "cells": 1, "moves": "', 1),
        ("Deal 1, 2 cells: ", 2),
        ("Deal 1, filling the cells: ", 4),
        ("Deal 1, filling the cells: 1. ", 4),
    ],
)
def test_a_title_gives_the_cells_and_takes_no_move(title, cells):
    transcript = read_transcript(title + "3a 32")
    assert transcript[:2] == (1, cells)
    assert read_line(deal(1), transcript.moves) == read_line(deal(1), "3a 32")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Deal 1\n3a\nDeal 2\n32", "names deals 1 and 2"),
        ("Deal 1, 5 cells", "from 1 to 4"),
        ("#1 NumFcs=10", "from 1 to 4"),
    ],
)
def test_a_title_that_cannot_be_followed_is_refused(text, why):
    with pytest.raises(NotationError, match=why):
        read_transcript(text)


@given(st.integers(1, LAST_DEAL), st.integers(1, 4), st.booleans(), st.integers(0, 40))
def test_a_written_game_reads_back(number, cells, autoplay, length):
    chance, game = random.Random(number), begin(deal(number, cells), autoplay)
    while game.step.moves < length and (legal := rules.options(game.position).legal):
        card = chance.choice(sorted(legal))
        game = game.after(events.Event(0, events.Moved(card, chance.choice(legal[card][:2]))))
    text = write_transcript(number, deal(number, cells), [], game.step)
    assert read_transcript(text)[:2] == (number, cells)
    again = read_back(text, deal(number, cells))
    assert (again.position, again.step.moves) == (game.position, game.step.moves)


def test_a_win_by_finish_keeps_its_count_of_moves():
    start = arrange("JS KS QS", "KH QH")
    game = begin(start, autoplay=False)
    for action in (events.Moved("QS", "a"), events.Moved("KS", "b"), events.Finished()):
        game = game.after(events.Event(0, action))
    assert game.position.is_won
    assert read_back(write_transcript(1, start, [], game.step), start).step.moves == 2
