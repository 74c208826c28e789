"""The browser's rules and referee are Python's, compiled."""

import random
from datetime import date
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from freecell_site.serving import browser_engine
from games.engine.shared import commands, events, opening, referee, rules, views
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.dealing import LAST_DEAL, deal
from games.engine.shared.rules.obstacles import obstacle_to
from games.engine.shared.rules.position import PILES
from games.engine.wording import OBJECTIONS, OBSTACLES
from games.play import kinds
from games.races.kinds import Challenge, LiveRace
from tests.client.node import run_node
from tests.harness.games import arrange

COMMANDS = 100_000
KINDS = (
    *[kinds.Kind()] * 3,
    kinds.Daily(date(2027, 1, 2)),
    LiveRace("r"),
    Challenge("c"),
    kinds.Puzzle(1, 5),
)
# Random moves alone would seldom win, or empty a column.
ENDGAME = arrange("TC JS 9H", "TD JC 9S", "TH JD 9C", "TS JH 9D", "KC QH", "KD QS", "KH QC KS QD")
OFFERS = ("undo", "redo", "finish", "hint", "pause")
WEIGHTS = {"move": 50, "click": 10, "stray": 10, "undo": 8, "redo": 5, "rewind": 2, "hint": 1}
WEIGHTS |= {"pause": 1, "resume": 4, "finish": 2, "autoplay": 1, "resign": 0.1, "expire": 0.2}
WEIGHTS |= {"abandon": 0.5, "reopen": 2}


def random_command(chance, game):
    [kind] = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
    if game.status != "playing" and chance.random() < 0.5:
        kind = "reopen" if game.is_over else "resume"
    legal = [(card, to) for card, piles in game.options().legal.items() for to in piles]
    card, to = chance.choice(legal or [("AS", "h")])
    near_an_end = chance.choice([DECK, *filter(None, game.position.columns)])[-5:]
    stray = {"card": chance.choice(near_an_end + DECK[:1]), "to": chance.choice([*PILES, None])}
    fields = {
        "move": {"card": card, "to": to},
        "click": {"type": "move", "card": card},
        "stray": {"type": "move"} | stray,
        "rewind": {"moves": chance.randint(0, game.step.moves + 1)},
        "autoplay": {"on": chance.random() < 0.6},
        "abandon": {"successor": "next"},
    }
    return {"type": kind} | fields.get(kind, {})


def is_allowed(game, kind):
    command = msgspec.convert({"type": kind, "id": "k", "version": 0}, commands.Command)
    return not referee.objection_to(game, command)


def servers_event(chance, game):
    """What happens without a command."""
    if game.successor and chance.random() < 0.2:
        return events.Reopened(game.was_paused, game.clock.banked + chance.randint(1, 2000))
    if game.is_over or chance.random() > 0.03:
        return None
    leaving = events.Returned() if game.away else events.Left()
    elapsed = chance.randint(0, 99_000)
    others = [events.Reconnected(elapsed), events.Charged(elapsed), events.ClockSet(5, "here", 7)]
    return chance.choice([leaving, events.Unranked("gap"), *others])


def random_game(chance, met):
    number, cells = chance.randint(1, LAST_DEAL), chance.choice([4, 4, 4, 4, 3, 2, 1])
    start = ENDGAME if chance.random() < 0.3 else None
    terms = replace(chance.choice(KINDS).terms, time_limit_ms=chance.choice([None, 60_000]))
    settings = [terms, chance.random() < 0.7, chance.choice(["", "chosen"])]
    game, at, turns = opening.begin(start or deal(number, cells), 0, *settings), 0, []
    while len(turns) < 200 and not (game.is_over and chance.random() < 0.2):
        at += chance.randint(0, 900)
        if before := servers_event(chance, game):
            game = game.after(events.Event(at, before))
        sent = random_command(chance, game)
        command = msgspec.convert(sent | {"id": "k", "version": 0}, commands.ReportedCommand)
        objection, obstacle = referee.objection_to(game, command), None
        facts = [referee.ends_pause(game, command), opening.restarts_in_place(game), game.is_played]
        if objection == "illegal_move":
            found = obstacle_to(game.position, command.card, command.to)
            obstacle = [found.reason, found.other, found.most]
        elif not objection:
            game = game.after(events.Event(at, referee.action_for(game, command)))
        view = views.view_of(game, at)
        if game.status == "playing":
            assert view.can == [kind for kind in OFFERS if is_allowed(game, kind)]
        met |= {objection or sent["type"], obstacle and obstacle[0], game.status}
        turns.append([at, before, sent, [objection, obstacle, facts, view]])
    return {
        "start": start and views.cards_of(start),
        "deal": [number, cells],
        "settings": settings,
        "turns": turns,
        "line": views.line_of(game),
        "sensible": rules.sensible_move(game.position),
    }


def test_random_commands_go_the_same_way_in_python_and_in_javascript(tmp_path):
    chance, met, made = random.Random(14), set(), 0
    with (tmp_path / "games").open("wb") as file:
        while made < COMMANDS:
            game = random_game(chance, met)
            file.write(msgspec.json.encode(game) + b"\n")
            made += len(game["turns"])
    (tmp_path / "engine.mjs").write_text(browser_engine.compile_engine())

    script = Path(__file__).with_name("replay_in_node.js")
    result = run_node(script, (tmp_path / "engine.mjs").as_uri(), "games", cwd=tmp_path)

    assert result.stdout.split()[-1] == str(made), result.stdout[:3000]
    statuses = {"playing", "paused", "won", "lost", "abandoned"}
    assert {*WEIGHTS, *OBJECTIONS, *statuses} - met == {"click", "stray"}
    # These two need a long run with every cell free, which random play does not reach.
    assert set(OBSTACLES) - met <= {"too_long_empty_column", "too_long_for_space_empty_column"}


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def f(position):\n options = rules.options(position)", "would hide options"),
        ("def f(game):\n return game.options(only=None)", "keyword arguments"),
        ("def f(x):\n match x:\n  case 1: pass", "cannot match 1"),
        ("def play(): pass", "define play twice"),
    ],
)
def test_what_would_go_wrong_in_the_browser_is_refused(monkeypatch, source, fault):
    read = Path.read_text
    monkeypatch.setattr(
        Path, "read_text", lambda path, *how: read(path, *how) + source * (path.stem == "referee")
    )
    with pytest.raises(ValueError, match=fault):
        browser_engine.compile_engine()
