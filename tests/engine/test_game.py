import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import rulings
from games.engine.messages import Unreadable, read_message
from games.engine.refusal import Refusal
from games.engine.shared import events, opening
from games.engine.shared.events import Event
from games.engine.shared.game import Terms
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.play.live import log
from tests.harness.games import arrange


def begin(position=None, autoplay=True, **terms):
    return opening.begin(position or deal(1), 0, Terms(**terms), autoplay=autoplay, practice="")


def do(game, kind, at=0, **fields):
    command = read_message(json.dumps({"id": "k", "version": game.version, "type": kind} | fields))
    return game.after(Event(at, rulings.judge(game, command)))


def refusal_of(game, kind, **fields):
    with pytest.raises(Refusal) as caught:
        do(game, kind, **fields)
    return caught.value.code


def test_a_move_and_its_autoplay_are_one_step():
    start = begin(arrange("2S AS 9H", "KD", rest_in=2))
    moved = do(start, "move", card="9H", to="a")
    assert (moved.step.moves, moved.step.sent_home) == (1, ("AS", "2S"))
    undone = do(moved, "undo")
    assert (undone.position, undone.step.moves, undone.version) == (start.position, 0, 2)
    assert do(undone, "redo").position == moved.position


def test_nothing_is_autoplayed_on_the_deal_or_after_undo():
    start = begin(arrange("9C AS", "KD", rest_in=2))
    assert start.position.cards_home == 0
    assert do(do(start, "move", card="KD"), "undo").position.cards_home == 0


def test_a_new_move_ends_the_redo_history():
    game = do(do(do(begin(), "move", card="6S"), "undo"), "move", card="9C")
    assert refusal_of(game, "redo") == "nothing_to_redo"


def test_rewind_can_be_redone_step_by_step():
    game = do(do(begin(), "move", card="6S"), "move", card="9C")
    rewound = do(game, "rewind", moves=0)
    assert rewound.position == deal(1)
    assert do(do(rewound, "redo"), "redo").position == game.position


def test_finish_is_offered_only_when_the_rest_is_trivial():
    game = begin(arrange("QC KC", "KD", "KH", "KS"), autoplay=False)
    assert refusal_of(game, "finish") == "not_finished"
    won = do(do(game, "move", card="KC"), "finish", at=900)
    assert (won.status, won.step.moves, won.clock.elapsed(5000)) == ("won", 1, 900)
    assert refusal_of(won, "undo") == "game_over"


def test_the_clock_counts_only_play():
    game = do(begin(time_limit_ms=10_000), "pause", at=3000)
    assert (game.clock.elapsed(50_000), game.expires_at) == (3000, None)
    assert {refusal_of(game, kind, card="6S") for kind in ("move", "undo", "hint")} == {"paused"}
    game = do(game, "resume", at=60_000)
    assert (game.clock.elapsed(61_000), game.expires_at) == (4000, 67_000)


def test_time_spent_abandoned_is_charged_on_reopening():
    game = do(begin(), "pause", at=1000).after(Event(5000, events.Abandoned("next")))
    assert game.after(Event(9000, events.Reopened())).clock.elapsed(9000) == 5000


def test_hints_keep_to_their_line_until_the_player_leaves_it():
    plan = (Move("6S", "c"), Move("9C", "b"))
    game = begin().after(Event(0, events.Hinted("winnable", plan[0], plan)))
    assert game.practice == "helped"
    followed = do(game, "move", card="6S")
    assert followed.position.cells[2] == "6S"
    assert rulings.planned_hint(followed).move == plan[1]
    assert do(game, "move", card="9C").plan == ()


@pytest.mark.parametrize(
    ("stored", "action"),
    [
        ('{"type":"moved","card":"7H","to":"3"}', events.Moved("7H", "3")),
        ('{"type":"undone"}', events.Undone()),
        ('{"type":"redone"}', events.Redone()),
        ('{"type":"rewound","moves":4}', events.Rewound(4)),
        ('{"type":"finished"}', events.Finished()),
        (
            '{"type":"hinted","verdict":"winnable","move":["7H","3"],"plan":[["7H","3"]]}',
            events.Hinted("winnable", Move("7H", "3"), (Move("7H", "3"),)),
        ),
        (
            '{"type":"hinted","verdict":"unwinnable","move":null,"back_to":2}',
            events.Hinted("unwinnable", None, back_to=2),
        ),
        ('{"type":"autoplayset","on":false}', events.AutoplaySet(False)),
        ('{"type":"paused"}', events.Paused()),
        ('{"type":"resumed"}', events.Resumed()),
        ('{"type":"left"}', events.Left()),
        ('{"type":"returned"}', events.Returned()),
        ('{"type":"unranked","reason":"token"}', events.Unranked("token")),
        ('{"type":"expired"}', events.Expired()),
        ('{"type":"resigned"}', events.Resigned()),
        ('{"type":"abandoned","successor":"x"}', events.Abandoned("x")),
        ('{"type":"reopened"}', events.Reopened()),
        ('{"type":"reopened","paused":true}', events.Reopened(paused=True)),
        ('{"type":"clockset","by":-5}', events.ClockSet(-5)),
        ('{"type":"clockset","by":-5,"machine":"m","setting":7}', events.ClockSet(-5, "m", 7)),
    ],
)
def test_the_stored_form_of_events_does_not_drift(stored, action):
    assert log.read_action(stored) == action
    assert log.write_action(action) == stored


@given(st.lists(st.sampled_from(["undo", "redo"]) | st.integers(0, 30), max_size=60))
def test_undo_and_redo_walk_a_list_of_positions(script):
    game, line, here = begin(), [deal(1)], 0
    for step in script:
        with suppress(Refusal):
            if isinstance(step, str):
                game = do(game, step)
                here += 1 if step == "redo" else -1
            elif cards := sorted(game.options().legal):
                game = do(game, "move", card=cards[step % len(cards)])
                here += 1
                line[here:] = [game.position]
        assert (game.position, game.step.moves) == (line[here], here)
        assert (game.undone is not None) == (here < len(line) - 1)


@given(st.binary() | st.text())
def test_noise_is_unreadable(raw):
    with pytest.raises(Unreadable):
        read_message(raw)


def test_the_longest_line_is_freed_on_a_small_stack():
    def play_and_forget():
        game = begin()
        for index in range(20_000):
            game = game.after(Event(0, events.Moved("6S", "ab"[index % 2])))
        return game.step.moves

    usual = threading.stack_size(256 * 1024)
    try:
        with ThreadPoolExecutor(1) as thread:
            assert thread.submit(play_and_forget).result() == 20_000
    finally:
        threading.stack_size(usual)
