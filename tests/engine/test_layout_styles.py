"""However a position is written, it is read as itself or refused."""

import json
import random
from contextlib import suppress
from functools import cache
from itertools import zip_longest

import pytest

from games.engine.formats.layouts import LayoutError, read_layout, write_layout
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import RANKS, SUITS
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from tests.engine.test_layouts import suit_first, with_courts, with_symbols


@cache
def positions():
    """Openings played at random, and endgames made by sending their low cards home."""
    chance, found = random.Random(1), []
    for number in range(1, 301):
        position = deal(number)
        if height := chance.choice([0, 0, chance.randrange(12)]):
            left = [tuple(c for c in pile if c[0] in RANKS[height:]) for pile in position.columns]
            position = Position(tuple(left), foundations=(height,) * 4)
        for _ in range(chance.randrange(25)):
            if legal := rules.options(position).legal:
                card = chance.choice(sorted(legal))
                move = Move(card, chance.choice(legal[card]))
                position, _ = rules.play(position, move, autoplay=False)
        found.append(position)
    return found


def heading(position):
    return [line for line in write_layout(position).splitlines() if not line.startswith(":")]


def top_line(position):
    homes = [RANKS[n - 1] + suit for suit, n in zip(SUITS, position.foundations, strict=True) if n]
    return " ".join([*filter(None, position.cells), *homes])


def columns(position, label=""):
    return [label.format(n) + " ".join(pile) for n, pile in enumerate(position.columns, 1)]


def rows(position, gap="  ", between=" "):
    return [between.join(row) for row in zip_longest(*position.columns, fillvalue=gap)]


ALWAYS_READ = {
    "colons": lambda p: heading(p) + columns(p, ": "),
    "labels": lambda p: heading(p) + columns(p, "Column {}: "),
}
STYLES = ALWAYS_READ | {
    "bare columns": lambda p: heading(p) + columns(p),
    "numbered columns": lambda p: heading(p) + columns(p, "{}. "),
    "dashes for empty columns": lambda p: heading(p) + [line or "-" for line in columns(p)],
    "no empty columns": lambda p: heading(p) + [c for c in columns(p, "C{}: ") if len(c) > 4],
    "rows": lambda p: heading(p) + rows(p),
    # With its seventh row closed up too, a position could have just the shape of a deal.
    "rows closed up": lambda p: (
        heading(p) + [row if n == 6 else " ".join(row.split()) for n, row in enumerate(rows(p))]
    ),
    "rows double-spaced": lambda p: [*heading(p), "\n\n".join(rows(p))],
    "rows with dashes": lambda p: heading(p) + rows(p, gap="--"),
    "rows with commas": lambda p: heading(p) + rows(p, gap="", between=","),
    "labelled rows": lambda p: heading(p) + [f"Row {n}: {r}" for n, r in enumerate(rows(p), 1)],
    "rows under a top line": lambda p: [top_line(p), *rows(p)],
    "rows under a top line and a blank": lambda p: [top_line(p), "", *rows(p)],
    "rows over a bottom line": lambda p: [*rows(p), top_line(p)],
    "one line": lambda p: [*heading(p), " ".join(columns(p))],
    "JSON": lambda p: [
        json.dumps({"tableau piles": p.columns, "cells": [c or "" for c in p.cells]})
    ],
}


@pytest.mark.parametrize("style", STYLES)
def test_a_position_is_never_read_as_another(style):
    chance = random.Random(style)
    for position in positions():
        text = "\n".join(STYLES[style](position)) + "\n"
        text = with_courts(text, chance.choice(["JQK", "BDK", "VDR", "JDR"]))
        for respell in (with_symbols, suit_first, str.lower):
            text = respell(text) if chance.random() < 0.4 else text
        with suppress(*[] if style in ALWAYS_READ else [LayoutError]):
            assert read_layout(text) == position, text
