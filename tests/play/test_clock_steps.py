"""Setting the system clock changes no game's time, whichever process meets the game first."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine import events
from games.engine.events import Event
from games.play.live.game import LiveGame
from games.play.models import GameRecord
from games.runtime.timestamps import SystemClock, from_ms, now_ms

HOUR = 3_600_000
steps = pytest.mark.parametrize("step", [-HOUR, -45_000, 45_000, HOUR])


class SettableClock(SystemClock):
    def __init__(self):
        self.start, self.run_for, self.set_by = now_ms(), 0, 0
        super().__init__()

    def now(self):
        return self.start + self.run_for + self.set_by

    def steady(self):
        return self.run_for

    def run_until(self, run_for, then_set_by=0):
        """The chore looks at the clock just before it is set."""
        self.run_for = run_for
        if not self.step_since(self.followed.setting):
            self.followed = self.sighting()
        self.set_by += then_set_by


@pytest.fixture
def clock():
    return SettableClock()


@pytest.fixture
def begin(player, clock):
    return lambda: GameRecord.objects.create(
        player=player, deal_id=1, started_at=from_ms(clock.now())
    )


def take_up(record, clock):
    live = LiveGame(record, clock)
    live.behind = True
    return live


def run(work):
    """Playwright may be running a loop in this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def shown_by(*processes):
    for live in processes:
        live.behind = True
        run(live.refresh())
    return {(live.state.elapsed_ms, live.state.ranked) for live in processes}


@steps
@pytest.mark.parametrize("newcomer_first", [True, False])
def test_a_game_in_play_keeps_its_time(clock, begin, step, newcomer_first):
    record = begin()
    first, second = take_up(record, clock), take_up(record, clock)
    clock.run_until(8_000)
    run(first.append(Event(clock.now(), events.Moved("6S", "a"), "k")))
    clock.run_until(20_000, step)
    processes = [first, second]
    processes.insert(0 if newcomer_first else 2, take_up(record, clock))

    assert shown_by(*processes) == {(20_000, True)}


@steps
def test_a_game_begun_after_the_step_is_left_alone(clock, begin, step):
    clock.run_until(20_000, step)
    record = begin()
    clock.run_until(21_000)

    assert shown_by(take_up(record, clock)) == {(1_000, True)}
    assert not record.events.exists()


@steps
def test_a_process_that_missed_two_steps_logs_neither_again(clock, begin, step):
    record = begin()
    watchful, slow = take_up(record, clock), take_up(record, clock)
    run(watchful.append(Event(clock.now(), events.Moved("6S", "a"), "k")))
    shown_by(slow)
    for moment, by in ((20_000, step), (21_000, -2 * HOUR)):
        clock.run_until(moment, by)
        shown_by(watchful)

    assert shown_by(slow, watchful) == {(21_000, True)}


@steps
def test_an_earlier_step_of_the_same_size_is_not_taken_for_this_one(clock, begin, step):
    record = begin()
    clock.run_until(20_000, step)
    shown_by(take_up(record, clock))
    clock.followed = clock.sighting()
    clock.run_until(30_000, step)

    assert shown_by(take_up(record, clock)) == {(30_000, True)}
