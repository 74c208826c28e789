"""One game in this process's memory: its cached fold, and the devices seated at it."""

import asyncio
import time
from functools import partial
from typing import Protocol

from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.commands import Command
from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.play import states
from games.play.live import log, presence, readings, writer
from games.play.live.next_action import OwnPresence, Situation, Task, next_action
from games.play.models import GameRecord
from games.runtime import background
from games.runtime.database import pools
from games.runtime.messaging import pubsub
from games.runtime.timestamps import SMALLEST_STEP_MS, SYSTEM_CLOCK, SystemClock

_FOLLOW_UP_SECONDS = 2


class Seat(Protocol):
    # Whether the table is on show there, which is what keeps the clock running.
    visible: bool

    async def show(self, state: states.State) -> None: ...


async def _follow_up(record: GameRecord, after: Game) -> None:
    await pools.follow_ups.run(log.follow_up, record, after)


class LiveGame:
    """Hold ``lock`` to call anything that awaits, except ``refresh``."""

    def __init__(self, record: GameRecord, clock: SystemClock = SYSTEM_CLOCK) -> None:
        self.record = record
        self.game = record.begin()
        self.lock = asyncio.Lock()
        self.seats: list[Seat] = []
        # The other processes that have seats at this game, as far as this one has heard.
        self.followers: set[str] = set()
        self.used_at = time.monotonic()
        # The version that each of the player's commands made, oldest first.
        self.commands: dict[str, int] = {}
        # Whether the log may hold events that the fold does not.
        self.behind = False
        self.own_presence = OwnPresence.NONE
        self.leases = presence.Leases(None, None)
        self.clock = clock
        # The setting of the clock by which the game's times are counted.
        self.clock_setting = clock.followed.setting
        self._followed_at = clock.followed.steady
        self._has_read = False
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None

    @property
    def state(self) -> states.State:
        return states.state_of(self.record, self.game, self.clock.now())

    @property
    def on_show(self) -> bool:
        return any(seat.visible for seat in self.seats)

    def add_seat(self, seat: Seat) -> None:
        if not self.seats:
            self.follow_others()
        self.seats.append(seat)

    def follow_others(self) -> None:
        """Every process that has this game answers, and from then on tells this one of events."""
        pubsub.tell_others("following", (self.record.id, pubsub.PROCESS, True))

    def is_current(self, command: Command) -> bool:
        """Whether its sender knew of every other command. The server's own events do not count."""
        if not 0 <= command.version <= self.game.version:
            return False
        unseen = self.commands_since(command.version, len(command.after) + 1)
        return all(command_id in command.after for command_id in unseen)

    def commands_since(self, version: int, most: int) -> list[str]:
        """The IDs of the commands that made later versions, newest first."""
        later: list[str] = []
        for command_id, made in reversed(self.commands.items()):
            if made <= version or len(later) == most:
                break
            later.append(command_id)
        return later

    async def append(self, event: Event, asker: Seat | None = None) -> bool:
        """Commit, then tell every seat but the asker's. False if the log had moved on."""
        before = self.game
        event = before.in_order(event)
        after = before.after(event)
        summarise = None
        if log.changes_summary(self.record, before, after):
            summarise = partial(log.write_summary, self.record, before, after)
        # A commit that fails may still have happened.
        self.behind = True
        if not await writer.append(log.row_of(self.record.id, after.version, event), summarise):
            return False
        self._tell_followers(after.version)
        if summarise and log.needs_follow_up(self.record, before, after):
            following = background.spawn(_follow_up(self.record, after))
            if after.is_over or after.moved_at == before.moved_at:
                # Only this game waits, so that whoever hears of a win finds it on the boards.
                await asyncio.wait([following], timeout=_FOLLOW_UP_SECONDS)
        self.behind = False
        await self._advance(after, [event], asker)
        return True

    async def settle(self) -> int:
        """Log whatever is due, such as an expiry or a pause. Returns the time it checked at."""
        fresh = False
        while True:
            now = self.clock.now()
            step = self.clock.step_since(self.clock_setting, now)
            due = Task.READ if self.behind else None
            match due or next_action(
                Situation(self.game, now, self.on_show, self.own_presence, self.leases, fresh, step)
            ):
                case None:
                    break
                case Event(at, events.ClockSet(by)):
                    setting = self.clock_setting + step
                    await self.append(Event(at, events.ClockSet(by, self.clock.machine, setting)))
                case Event() as event:
                    await self.append(event)
                case task:
                    await self._do(task)
                    fresh = task is Task.READ
        if self.own_presence is OwnPresence.DELETED:
            self.own_presence = OwnPresence.NONE
        self._set_alarm(self.game.due_at if self.seats else None, now)
        return now

    async def refresh(self) -> None:
        async with self.lock:
            await self.settle()

    def _tell_followers(self, version: int) -> None:
        if not self.seats:
            # With no seats, this process has not asked who follows the game, so it tells all.
            pubsub.tell_others("advanced", (self.record.id, version, None))
            return
        for process in self.followers:
            pubsub.tell(process, "advanced", (self.record.id, version, pubsub.PROCESS))

    async def _do(self, task: Task) -> None:
        game_id = self.record.id
        match task:
            case Task.READ:
                await self._read()
            case Task.IGNORE_STEP:
                self._count_by(self.clock.setting())
            case Task.ARRIVE:
                self.leases = self.leases._replace(anyones=await presence.arrive(game_id))
                self.own_presence = OwnPresence.STORED
            case Task.DEPART:
                await writer.run(game_id, partial(presence.depart, [game_id]))
                self.leases = self.leases._replace(anyones=self.leases.other_processes)
                self.own_presence = OwnPresence.DELETED
            case Task.CLEAR_LAPSED:
                await presence.clear_lapsed(game_id)
                self.leases = presence.Leases(None, None)
                self.own_presence = OwnPresence.NONE

    async def _read(self) -> None:
        try:
            game, missed, self.leases = await readings.read_on(self.record.id, self.game)
        except Refusal:
            # Deleted with its player. Holding no lease lets it be dropped from memory.
            self.own_presence = OwnPresence.NONE
            raise
        self.behind = False
        is_unfamiliar = not self._has_read or game.clock != self.game.clock
        self._has_read = True
        if missed:
            await self._advance(game, missed)
        # A game that began or resumed after a step has no need to log it.
        dates = game.clock.running_since or game.changed_at, game.changed_at
        if is_unfamiliar and all(map(self.clock.has_just_shown, dates)):
            self._count_by(self.clock.setting())

    async def _advance(self, game: Game, happened: list[Event], asker: Seat | None = None) -> None:
        for version, event in enumerate(happened, self.game.version + 1):
            if event.command_id:
                self.commands[event.command_id] = version
            elif isinstance(event.action, events.ClockSet):
                self._note_clock_set(event.at, event.action)
        self.game = game
        if others := [seat for seat in self.seats if seat is not asker]:
            state = self.state
            for seat in others:
                await seat.show(state)

    def _note_clock_set(self, at: int, step: events.ClockSet) -> None:
        """Every process sees the same step. The first logs it, and the rest take its setting."""
        if step.machine != self.clock.machine:
            # Its setting means nothing here, but the machines agree on the time.
            if self.clock.has_just_shown(at):
                self._count_by(self.clock.setting())
        # A game that was paused through a later step still has the earlier one in its log.
        elif self._followed_at <= at - step.setting + SMALLEST_STEP_MS:
            self._count_by(step.setting)

    def _count_by(self, setting: int) -> None:
        if (
            self.own_presence is OwnPresence.STORED
            and abs(setting - self.clock_setting) >= SMALLEST_STEP_MS
        ):
            # The lease is dated by the old setting, so take a new one.
            self.own_presence, self.leases = OwnPresence.DELETED, presence.Leases(None, None)
        self.clock_setting = setting

    def _set_alarm(self, moment: int | None, now: int) -> None:
        if self._alarm and self._alarm[0] != moment:
            self._alarm[1].cancel()
            self._alarm = None
        if moment is not None and not self._alarm:
            loop = asyncio.get_running_loop()
            self._alarm = moment, loop.call_later((moment - now) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        background.spawn(self.refresh())
