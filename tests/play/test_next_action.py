"""What time and the seats bring about, with no server, socket or sleep."""

import pytest

from games.engine.shared import events, opening
from games.engine.shared.events import Event
from games.engine.shared.game import Terms
from games.engine.shared.rules.dealing import deal
from games.play.live.next_action import OwnPresence, Situation, Task, next_action
from games.play.live.presence import Leases

HOUR = 3_600_000


def begin(*happened, at=0, practice="", **terms):
    game = opening.begin(deal(1), at, Terms(**terms), autoplay=True, practice=practice)
    for moment, action in happened:
        game = game.after(Event(moment, action))
    return game


AWAY = begin((5, events.Left()))
PAUSED = begin((5, events.Paused()))
TIMED = begin(time_limit_ms=600_000)
DAILY = begin(pausable=False, ranked_until=HOUR)
HELD = {"own_presence": OwnPresence.STORED, "leases": Leases(90, None)}
CRASHED = {"leases": Leases(10_000, 10_000), "fresh": True}

CASES = {
    "played over HTTP, it runs on": (Situation(begin(), HOUR), None),
    "a device arrives": (Situation(AWAY, 100, on_show=True), Task.ARRIVE),
    "then the clock runs": (Situation(AWAY, 100, True, **HELD), Event(100, events.Returned())),
    "its row was cleared by another process": (
        Situation(AWAY, 100, True, OwnPresence.STORED, fresh=True),
        Task.ARRIVE,
    ),
    "the player's pause stays": (Situation(PAUSED, 100, True, **HELD), None),
    "a device leaves": (Situation(begin(), 100, **HELD), Task.READ),
    "it was the last": (Situation(begin(), 100, fresh=True, **HELD), Event(100, events.Left())),
    "another process has one": (
        Situation(begin(), 100, own_presence=OwnPresence.STORED, leases=Leases(95, 95), fresh=True),
        Task.DEPART,
    ),
    "both left at once": (
        Situation(begin(), 100, own_presence=OwnPresence.DELETED, fresh=True),
        Event(100, events.Left()),
    ),
    "a lapse is checked first": (Situation(begin(), HOUR, leases=Leases(10, 10)), Task.READ),
    "a crash is not charged": (Situation(TIMED, HOUR, **CRASHED), Event(10_000, events.Left())),
    "time had run out before it": (
        Situation(begin(time_limit_ms=9_000), HOUR, **CRASHED),
        Task.CLEAR_LAPSED,
    ),
    "just inside the limit": (Situation(TIMED, 599_999), None),
    "the limit is exact": (Situation(TIMED, HOUR), Event(600_000, events.Expired())),
    "a daily try needs no lease": (Situation(DAILY, HOUR - 1, on_show=True), None),
    "midnight": (Situation(DAILY, HOUR + 5), Event(HOUR, events.Unranked("late"))),
    "midnight, already practice": (Situation(begin(practice="token", ranked_until=1), 5), None),
    "the clock is set": (
        Situation(TIMED, HOUR, clock_step=HOUR),
        Event(HOUR, events.ClockSet(HOUR)),
    ),
    "it began after that": (Situation(begin(at=HOUR), HOUR, clock_step=HOUR), Task.IGNORE_STEP),
    "it went back unobserved": (Situation(begin(at=HOUR), 7), Event(7, events.Unranked("clock"))),
    "while paused, which loses nothing": (
        Situation(begin((HOUR, events.Paused())), 7),
        Event(7, events.ClockSet(7 - HOUR)),
    ),
}


@pytest.mark.parametrize(("situation", "expected"), CASES.values(), ids=CASES)
def test_what_happens_next(situation, expected):
    assert next_action(situation) == expected
