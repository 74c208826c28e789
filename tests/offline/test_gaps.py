"""What a gap costs, with no server or sleep. The game's device was cut off 20 s in."""

import pytest

from games.engine.shared import commands, events
from games.engine.shared.events import Event
from games.engine.shared.game import Terms
from games.engine.shared.opening import begin
from games.play.offline.judging import Judgement, judge_gap
from games.play.offline.reports import Waiting
from tests.harness.games import arrange

CUT_AT = 20
LEFT = events.Left()
COMMANDS = {
    "park": commands.MoveCommand(id="a", version=0, card="KC", to="a"),
    "illegal": commands.MoveCommand(id="c", version=0, card="KC", to="2"),
    "pause": commands.PauseCommand(id="d", version=0),
    "resume": commands.ResumeCommand(id="e", version=0),
    "autoplay": commands.AutoplayCommand(id="h", version=0, on=False),
    "hint": commands.HintCommand(id="f", version=0),
    "expire": commands.ExpireCommand(id="g", version=0),
}


def returning(at, clock, *made, stopped_by=LEFT, practice="", **terms):
    """Times are in seconds. Each of `made` is a command, the device's clock then, and its time."""
    position = arrange("QC KC", "KD", "KH", "KS")
    game = begin(position, 0, Terms(**terms), autoplay=True, practice=practice)
    if stopped_by:
        game = game.after(Event(CUT_AT * 1000, stopped_by))
    waiting = [
        Waiting(COMMANDS[name], shown * 1000, (at - when) * 1000) for name, shown, when in made
    ]
    gap = judge_gap(game, waiting, clock * 1000, at * 1000)
    game = Judgement(game, gap, at * 1000).play(waiting, clock * 1000).game
    return game.status, game.clock.elapsed(at * 1000) // 1000, game.pauses, game.practice


CASES = {
    "on show throughout": (lambda: returning(80, 80), ("playing", 80, 0, "")),
    "won, and back within a minute": (
        lambda: returning(100, 40, ("park", 40, 40)),
        ("won", 100, 0, ""),
    ),
    "won, and back later than that": (
        lambda: returning(101, 40, ("park", 40, 40)),
        ("won", 40, 0, "gap"),
    ),
    "a device that claims less gains nothing": (
        lambda: returning(60, 1, ("park", 1, 21)),
        ("won", 60, 0, ""),
    ),
    "nor can it claim more than has passed": (
        lambda: returning(60, 9999),
        ("playing", 60, 0, ""),
    ),
    "a look at a game that another device had paused is charged": (
        lambda: returning(900, 28, stopped_by=events.Paused()),
        ("paused", 28, 1, ""),
    ),
    "a socket that is replaced at once is no pause": (
        lambda: returning(20.5, 20.1),
        ("playing", 20, 0, ""),
    ),
    "off show until just now": (lambda: returning(3600, 22), ("playing", 22, 1, "")),
    "woken, and played before the socket was up": (
        lambda: returning(3600, 22, ("park", 21, 3599)),
        ("won", 22, 1, ""),
    ),
    "a pause in the gap is charged": (
        lambda: returning(70, 40, ("pause", 30, 30), ("resume", 30, 60)),
        ("playing", 70, 1, ""),
    ),
    "and so is one that still stands": (
        lambda: returning(70, 35, ("pause", 35, 35)),
        ("paused", 70, 1, ""),
    ),
    "whatever follows it": (
        lambda: returning(300, 0, ("pause", 0, 0), ("autoplay", 0, 0), stopped_by=None),
        ("paused", 300, 1, ""),
    ),
    "a setting changed in the player's own pause": (
        lambda: returning(200, 20, ("autoplay", 20, 180), stopped_by=events.Paused()),
        ("paused", 20, 1, ""),
    ),
    "practice keeps its pauses": (
        lambda: returning(70, 40, ("pause", 30, 30), ("resume", 30, 60), practice="chosen"),
        ("playing", 40, 1, "chosen"),
    ),
    "paused before the cut, and resumed in it": (
        lambda: returning(60, 50, ("resume", 20, 30), stopped_by=events.Paused()),
        ("playing", 60, 1, ""),
    ),
    "paused before the cut, and left so": (
        lambda: returning(9000, 20, stopped_by=events.Paused()),
        ("paused", 20, 1, ""),
    ),
    "the charge alone would lose it on time": (
        lambda: returning(70, 50, ("park", 50, 50), time_limit_ms=60_000),
        ("won", 50, 0, "gap"),
    ),
    "time ran out": (
        lambda: returning(70, 60, ("expire", 60, 60), time_limit_ms=60_000),
        ("lost", 60, 0, ""),
    ),
    "no win after the limit": (
        lambda: returning(70, 65, ("park", 65, 65), time_limit_ms=60_000),
        ("lost", 60, 0, ""),
    ),
    "an illegal move is left out": (
        lambda: returning(50, 50, ("illegal", 30, 30)),
        ("playing", 50, 0, ""),
    ),
    "a hint is help": (lambda: returning(50, 50, ("hint", 30, 30)), ("playing", 50, 0, "helped")),
    "a daily try, soon after its win": (
        lambda: returning(90, 40, ("park", 40, 40), stopped_by=None, pausable=False),
        ("won", 90, 0, ""),
    ),
    "and hours after": (
        lambda: returning(9000, 40, ("park", 40, 40), stopped_by=None, pausable=False),
        ("won", 40, 0, "gap"),
    ),
}


@pytest.mark.parametrize(("outcome", "expected"), CASES.values(), ids=CASES)
def test_status_time_pauses_and_practice_on_returning(outcome, expected):
    assert outcome() == expected
