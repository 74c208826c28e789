"""Turns a device's waiting commands into events, and decides what the gap costs. No I/O.

A ranked time is only ever the server's. What the device says of its own clock can make a game
practice, or lengthen its time, but never shortens a ranked time.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto

from games.engine import rulings
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import commands, events, referee
from games.engine.shared.events import Event
from games.engine.shared.game import SHORTEST_PAUSE_MS, Game
from games.play import ranked
from games.play.live.next_action import LONGEST_GAME
from games.play.offline.reports import Waiting

# A gap that is this much longer than the device's own time is not charged to a ranked game.
MOST_OVERCHARGE_MS = 60_000
# A device that has just woken needs about this long to reconnect.
WAKING_MS = 10_000


class Gap(Enum):
    # The cards were put away throughout.
    NONE = auto()
    # The table was off show until just now, so only that last moment is charged.
    PAUSE = auto()
    CHARGED = auto()
    # The game takes the device's time, and so is practice.
    DEVICES_TIME = auto()


def judge_gap(game: Game, waiting: Sequence[Waiting], elapsed_ms: int, now: int) -> Gap:
    """`elapsed_ms` is what the device's clock shows."""
    in_full = game.clock.elapsed(game.changed_at) + now - game.changed_at
    shown, unshown = _time_on_show(game, waiting, elapsed_ms), in_full - elapsed_ms
    limit = game.terms.time_limit_ms or math.inf
    would_expire = elapsed_ms < limit <= in_full
    if game.status != "paused":
        # The server's clock never stopped. That is unfair only if the game ended long ago.
        long_ago = waiting and waiting[-1].age_ms > MOST_OVERCHARGE_MS
        ended = long_ago and Judgement(game, Gap.DEVICES_TIME, now).play(waiting).game.is_over
        return Gap.DEVICES_TIME if ended or (waiting and would_expire) else Gap.CHARGED
    was_shown = bool(waiting or shown) if game.away else any(_resumes(game, w) for w in waiting)
    if not was_shown:
        return Gap.NONE
    has_just_woken = shown <= WAKING_MS and unshown > max(shown, SHORTEST_PAUSE_MS)
    if has_just_woken and not elapsed_ms < limit <= game.clock.banked + shown:
        return Gap.PAUSE
    if game.practice or would_expire or unshown > MOST_OVERCHARGE_MS:
        return Gap.DEVICES_TIME
    return Gap.CHARGED


def _time_on_show(game: Game, waiting: Sequence[Waiting], elapsed_ms: int) -> int:
    """Since the server stopped the clock: by the device's clock, or since its first command."""
    return max(0, elapsed_ms - game.clock.banked, *(each.age_ms for each in waiting))


def _resumes(game: Game, waiting: Waiting) -> bool:
    command = waiting.command
    return isinstance(command, commands.ResumeCommand) or referee.ends_pause(game, command)


class Judgement:
    """The events that a device's commands add to a game.

    Unless the game takes the device's time, its clock is started once and runs until now.
    """

    def __init__(self, game: Game, gap: Gap, now: int) -> None:
        self.game, self.gap, self.now = game, gap, now
        self.events: list[Event] = []
        # Why a command was left out. Refusals that make no difference are ignored.
        self.refusal: str | None = None

    def play(self, waiting: Sequence[Waiting], elapsed_ms: int | None = None) -> "Judgement":
        """`elapsed_ms` is the device's clock now, if the time since the last command counts."""
        game = self.game
        if game.status == "paused" and self.gap is Gap.CHARGED:
            self.add(events.Reconnected(game.clock.banked), game.changed_at)
        elif self.gap is Gap.PAUSE:
            self.add(events.Returned(), self.now - _time_on_show(game, waiting, elapsed_ms or 0))
        for each in waiting:
            try:
                self._play(each)
            except Refusal as refusal:
                if _matters(each.command, refusal):
                    self.refusal = self.refusal or refusal.message
        if elapsed_ms is not None:
            self._follow_devices_clock(elapsed_ms, self.now)
        return self

    def add(self, action: events.Action, at: int, command_id: str = "") -> None:
        event = self.game.in_order(Event(at, action, command_id))
        self.game = self.game.after(event)
        self.events.append(event)

    def _play(self, waiting: Waiting) -> None:
        command, at = waiting.command, self.now - waiting.age_ms
        if self.game.version >= LONGEST_GAME and not self.game.is_over:
            raise Refusal(
                "too_large", phrase("A game ends after %(most)d steps.", most=LONGEST_GAME)
            )
        self._follow_devices_clock(waiting.elapsed_ms, at)
        if referee.ends_pause(self.game, command):
            self.add(events.Resumed(), at)
        if isinstance(command, commands.ResumeCommand) and self.game.status == "playing":
            # The clock is already running. Log the ID, so that a resend cannot end a later pause.
            self.add(events.Resumed(), at, command.id)
            return
        action = rulings.judge(self.game, command)
        status, shown = self.game.after(Event(self.now, action)).status, waiting.elapsed_ms
        if self.gap is not Gap.DEVICES_TIME and (status, self.game.status) != ("playing",) * 2:
            at = self.now
            shown = max(shown, self.game.elapsed(at))
        limit = self.game.terms.time_limit_ms
        if limit and shown >= limit and referee.moves_cards(command):
            self.add(events.Expired(), self.now)
            action = rulings.judge(self.game, command)
        self.add(action, at, command.id)

    def _follow_devices_clock(self, elapsed_ms: int, at: int) -> None:
        game = self.game
        if game.is_over:
            return
        if self.gap is not Gap.DEVICES_TIME:
            if charged := ranked.for_time_on_show(game, elapsed_ms, self.now):
                self.add(charged, self.now)
            return
        if unranked := ranked.with_devices_time(game):
            self.add(unranked, game.changed_at)
        # No clock can show more than has passed.
        elapsed_ms = min(elapsed_ms, self.now - game.begun_at)
        differs = abs(game.clock.elapsed(at) - elapsed_ms) > ranked.CLOSE_ENOUGH_MS
        if game.away or (differs and game.status == "playing"):
            self.add(events.Reconnected(elapsed_ms), at)
        elif differs:
            self.add(events.Charged(elapsed_ms), at)


def _matters(command: commands.ReportedCommand, refusal: Refusal) -> bool:
    """Pausing a paused game, or leaving one that is over, has already had its effect."""
    return referee.moves_cards(command) or refusal.code in ("not_allowed", "too_large")
