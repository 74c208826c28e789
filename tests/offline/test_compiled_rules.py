"""The browser's rules are Python's, compiled."""

import random
from pathlib import Path

import msgspec

from freecell_site.serving.browser_rules import compile_rules
from games.engine import rules
from games.engine.rules.cards import DECK
from games.engine.rules.dealing import LAST_DEAL, deal
from games.engine.rules.obstacles import obstacle_to
from games.engine.rules.position import PILES
from games.engine.wording import OBSTACLES
from tests.client.node import run_node

MOVES = 100_000


def random_game(chance, reasons):
    number, cells = chance.randint(1, LAST_DEAL), chance.choice([4, 4, 4, 4, 3, 2, 1])
    autoplay, position, turns = chance.random() < 0.7, deal(number, cells), []
    while len(turns) < 250 and (found := rules.options(position)).legal:
        listed = [(card, to) for card, piles in found.legal.items() for to in piles]
        # Random moves alone would seldom empty a column or win.
        move = rules.sensible_move(position) if chance.random() < 0.03 else chance.choice(listed)
        tried = (
            chance.choice(chance.choice([DECK, *filter(None, position.columns)])[-5:] + DECK[:1]),
            chance.choice([*PILES, None, None]),
        )
        goes_to = rules.destination(found, *tried)
        obstacle = None if goes_to else obstacle_to(position, *tried)
        reasons.add(obstacle and obstacle.reason)
        listing = [found.legal, found.drag_only, rules.capacity(position), goes_to]
        position, sent = rules.play(position, move, autoplay)
        expected = [
            listing,
            obstacle and [obstacle.reason, obstacle.other, obstacle.most],
            [position.columns, position.cells, position.foundations, sent],
        ]
        turns.append([move, tried, msgspec.json.encode(expected).decode()])
    sensible = rules.sensible_move(position)
    return {
        "deal": number,
        "cells": cells,
        "autoplay": autoplay,
        "turns": turns,
        "sensible": sensible,
    }


def test_random_games_go_the_same_way_in_python_and_in_javascript(tmp_path):
    chance, reasons, games, moves = random.Random(14), set(), [], 0
    while moves < MOVES:
        games.append(random_game(chance, reasons))
        moves += len(games[-1]["turns"])
    (tmp_path / "games").write_bytes(b"\n".join(map(msgspec.json.encode, games)))
    (tmp_path / "rules.mjs").write_text(compile_rules())

    script = Path(__file__).with_name("replay_in_node.js")
    result = run_node(script, (tmp_path / "rules.mjs").as_uri(), "games", cwd=tmp_path)

    assert result.stdout.split()[-1] == str(moves), result.stdout[:3000]
    # These two need a long run with every cell free, which random play does not reach.
    assert set(OBSTACLES) - reasons <= {"too_long_empty_column", "too_long_for_space_empty_column"}
