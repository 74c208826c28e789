"""Setting the system clock changes no game's time, whichever process meets the game first."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.engine.shared import events
from games.engine.shared.events import Event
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
        self.unfollowed_step()
        self.set_by += then_set_by


class Process(SystemClock):
    """One process's view of a clock, and its copy of one game."""

    def __init__(self, clock, record, machine="here", booted_earlier_by=0):
        self.now, self.steady = clock.now, lambda: clock.steady() + booted_earlier_by
        super().__init__()
        self.machine, self.record, self.live = machine, record, None

    def take_up(self):
        self.live = self.live or LiveGame(self.record, self)
        shown_by(self.live)
        return self.live

    def log(self, action):
        assert run(self.take_up().append(Event(self.now(), action, str(self.live.game.version))))

    def do_chore(self):
        if sighting := self.unfollowed_step():
            self.record.refresh_from_db()
            if self.live or self.record.status == "playing":
                self.take_up()
            self.followed = sighting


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
    assert first.state.last == events.ClockSet(step)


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


@steps
@pytest.mark.parametrize("second_step", [-HOUR, -45_000, 45_000, HOUR])
def test_a_game_taken_up_after_two_steps_logs_only_the_second(clock, begin, step, second_step):
    record = begin()
    holder, newcomer = Process(clock, record), Process(clock, record)
    holder.take_up()
    clock.run_until(20_000)
    newcomer.do_chore()
    clock.run_until(20_000, step)
    holder.do_chore()
    clock.run_until(21_000, second_step)
    newcomer.do_chore()
    clock.run_until(42_000)

    assert shown_by(newcomer.take_up(), holder.live) == {(42_000, True)}


@steps
@pytest.mark.parametrize("held", [True, False])
def test_a_game_resumed_after_the_step_is_left_alone(clock, begin, step, held):
    record = begin()
    quick, slow = Process(clock, record), Process(clock, record)
    clock.run_until(8_000)
    slow.log(events.Paused())
    slow.live = slow.live if held else None
    clock.run_until(20_000)
    slow.do_chore()
    clock.run_until(20_000, step)
    quick.do_chore()
    quick.log(events.Resumed())
    clock.run_until(21_000)

    assert shown_by(slow.take_up(), quick.live) == {(9_000, True)}


@steps
@pytest.mark.parametrize("booted_earlier_by", [-10_000, 10_000, 100 * HOUR])
def test_machines_that_are_set_together_log_one_step(clock, begin, step, booted_earlier_by):
    record = begin()
    here, there = Process(clock, record), Process(clock, record, "there", booted_earlier_by)
    for moment, order in ((20_000, (here, there)), (40_000, (there, here))):
        clock.run_until(moment)
        here.do_chore(), there.do_chore()
        clock.run_until(moment, step)
        for process in order:
            process.do_chore()
    here.live = None
    clock.run_until(42_000)

    assert shown_by(here.take_up(), there.live) == {(42_000, True)}
    assert record.events.count() == 2


@pytest.mark.parametrize("seed", range(25))
def test_no_order_of_steps_and_processes_changes_the_time(clock, begin, seed):
    chance, record = random.Random(seed), begin()
    processes = [Process(clock, record) for _ in range(chance.choice([2, 3]))]
    played, playing = 0, True
    for _ in range(60):
        wait = chance.choice([1, 300, 1_000, 5_000])
        clock.run_until(clock.run_for + wait)
        played += wait * playing
        process = chance.choice(processes)
        match chance.choice(["step", "step", "chore", "look", "forget", "play", "pause"]):
            case "step":
                clock.set_by += chance.choice([-2, -1, 1, 2]) * HOUR
            case "chore":
                process.do_chore()
            case "look":
                assert shown_by(process.take_up()) == {(played, True)}
            case "forget":
                process.do_chore()
                process.live = None
            case "play":
                process.log(events.AutoplaySet(True))
            case "pause":
                process.log(events.Paused() if playing else events.Resumed())
                playing = not playing
                # Only a step records its setting, so the others must see this one before the next.
                for other in processes if playing else ():
                    other.do_chore()

    assert shown_by(*(process.take_up() for process in processes)) == {(played, True)}
