"""One game, live in this process: its cached fold, and the devices seated at it."""

import asyncio
import time
from functools import partial
from typing import Protocol

from games.engine import events
from games.engine.commands import Command
from games.engine.events import Action, Event
from games.engine.game import Game
from games.engine.refusal import Refusal
from games.engine.rules.position import Position
from games.play import states
from games.play.live import log, presence, readings, writer
from games.play.models import GameRecord
from games.runtime import background
from games.runtime.timestamps import now_ms
from games.solver.results import Verdict

LONGEST_GAME = 20_000


class Seat(Protocol):
    # Whether the table is on show there, which is what keeps the clock running.
    visible: bool

    async def send(self, text_data: str) -> None: ...


class Table:
    """Hold ``lock`` to call anything that awaits, except ``refresh`` and ``hear``."""

    def __init__(self, record: GameRecord) -> None:
        self.record = record
        self.game = record.begin()
        self.lock = asyncio.Lock()
        self.seats: list[Seat] = []
        self.used_at = time.monotonic()
        self.verdicts: dict[Position, Verdict] = {}
        # The version that each of the player's commands made, oldest first.
        self.commands: dict[str, int] = {}
        # Whether the log may hold events that the fold does not.
        self.behind = False
        self.present = False
        self.lease: int | None = None
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None

    @property
    def state(self) -> states.State:
        return states.state_of(self.record, self.game)

    def is_current(self, command: Command) -> bool:
        """Whether its sender knew of every other command. The server's own events do not count."""
        if not 0 <= command.version <= self.game.version:
            return False
        for command_id, version in reversed(self.commands.items()):
            if version <= command.version:
                break
            if command_id not in command.after:
                return False
        return True

    async def append(
        self, action: Action, at: int, command_id: str = "", asker: Seat | None = None
    ) -> bool:
        """Commit, then tell every seat but the asker's. False if the log had moved on."""
        before = self.game
        event = Event(max(at, before.changed_at), action, command_id)
        after = before.after(event)
        row = log.Row(
            self.record.id, after.version, event.at, events.write_action(action), command_id
        )
        summarise = None
        if log.changes_summary(before, after, in_contest=bool(self.record.contest)):
            summarise = partial(log.write_summary, self.record, before, after)
        # A commit that fails may still have happened.
        self.behind = True
        if not await writer.append(row, summarise):
            return False
        self.behind = False
        await self._advance(after, [event], asker)
        return True

    async def settle(self) -> int:
        """Log whatever time and attendance have brought about. Returns the moment it holds for."""
        just_read = False
        while True:
            now = now_ms()
            game = self.game
            if self.behind:
                await self._catch_up()
                just_read = True
            elif presence.has_lapsed(self.lease, now):
                await self._stop_at_lease(just_read=just_read)
            elif (deadline := game.deadline) is not None and now >= deadline:
                await self.append(events.Expired(), deadline)
            elif game.version >= LONGEST_GAME and not game.is_over:
                await self.append(events.Resigned(), now)
            elif self.present != self.attended:
                await (self._depart() if self.present else self._arrive())
            elif self.present and game.away:
                await self.append(events.Returned(), now)
            else:
                self._set_alarm(deadline if self.seats else None, now)
                return now

    async def refresh(self) -> None:
        async with self.lock:
            await self.settle()

    async def hear(self, row: log.Row) -> None:
        """Take in an event that another process committed."""
        async with self.lock:
            if row.sequence == self.game.version + 1:
                event = row.event
                await self._advance(self.game.after(event), [event])
            elif row.sequence > self.game.version:
                self.behind = True
            await self.settle()

    @property
    def attended(self) -> bool:
        game = self.game
        return game.terms.pausable and not game.is_over and any(s.visible for s in self.seats)

    async def _advance(self, game: Game, happened: list[Event], asker: Seat | None = None) -> None:
        for version, event in enumerate(happened, self.game.version + 1):
            if event.command_id:
                self.commands[event.command_id] = version
        self.game = game
        if others := [seat for seat in self.seats if seat is not asker]:
            message = states.encode(states.StateMessage(None, self.state))
            for seat in others:
                await seat.send(message)

    async def _catch_up(self, *, others_only: bool = False) -> None:
        try:
            game, missed, leases = await readings.read_on(self.record.id, self.game)
        except Refusal:
            # Deleted with its player. Holding no lease lets the table be closed.
            self.present = False
            raise
        self.lease = leases.other_processes if others_only else leases.anyones
        self.behind = False
        if missed:
            await self._advance(game, missed)

    async def _arrive(self) -> None:
        self.lease = await presence.arrive(self.record.id)
        self.present = True

    async def _depart(self) -> None:
        left_at = now_ms()
        # Before the row goes, so that a crash here still leaves a lease to lapse.
        await self._stop_if_deserted(left_at)
        await writer.run(self.record.id, partial(presence.depart, [self.record.id]))
        # And after, so that of two processes departing at once, one sees nobody left.
        if self.game.status == "playing":
            await self._stop_if_deserted(left_at)
        self.present = False

    async def _stop_if_deserted(self, at: int) -> None:
        while True:
            await self._catch_up(others_only=True)
            deserted = self.lease is None or presence.has_lapsed(self.lease, at)
            if not deserted or await self._stop_clock(at):
                return

    async def _stop_at_lease(self, *, just_read: bool) -> None:
        if not just_read:
            await self._catch_up()
        lease = self.lease
        if (
            lease is not None
            and presence.has_lapsed(lease, now_ms())
            and await self._stop_clock(lease)
        ):
            await writer.run(self.record.id, partial(presence.clear_lapsed, self.record.id))
            self.lease = None
            self.present = False

    async def _stop_clock(self, at: int) -> bool:
        """False if the log had moved on. A game whose time had run out is left to expire."""
        deadline = self.game.deadline
        if self.game.status != "playing" or (deadline is not None and deadline <= at):
            return True
        return await self.append(events.Left(), at)

    def _set_alarm(self, deadline: int | None, now: int) -> None:
        if self._alarm and self._alarm[0] != deadline:
            self._alarm[1].cancel()
            self._alarm = None
        if deadline is not None and not self._alarm:
            loop = asyncio.get_running_loop()
            self._alarm = deadline, loop.call_later((deadline - now) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        background.spawn(self.refresh())
