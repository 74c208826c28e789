"""Turns a device's waiting commands into events, and decides what the gap costs. No I/O.

A ranked time is only ever the server's. What the device says of its own clock can make a game
practice, or have a gap charged, but never shortens a ranked time.
"""

from collections.abc import Sequence
from enum import Enum, auto

from games.engine import commands, events, referee
from games.engine.events import Event
from games.engine.game import Game
from games.engine.refusal import Refusal
from games.play import ranked, replacing
from games.play.live.next_action import LONGEST_GAME
from games.play.offline.reports import AbandonCommand, ExpireCommand, ReopenCommand, Waiting

# A gap that is this much longer than the device's own time is not charged to a ranked game.
MOST_OVERCHARGE_MS = 60_000
# A device that has just woken needs about this long to reconnect.
WAKING_MS = 10_000
_CLOSE_ENOUGH_MS = 1_000

CARD_COMMANDS = (
    commands.MoveCommand,
    commands.UndoCommand,
    commands.RedoCommand,
    commands.RewindCommand,
    commands.FinishCommand,
)
_NEED_CARDS = (*CARD_COMMANDS, commands.HintCommand, commands.ResumeCommand)


class Gap(Enum):
    # The player had paused, and did not resume.
    NONE = auto()
    # The table was off show until just now, so only that last moment is charged.
    PAUSE = auto()
    CHARGED = auto()
    # The game takes the device's time, and so is practice.
    DEVICES_TIME = auto()


def judge_gap(game: Game, waiting: Sequence[Waiting], elapsed_ms: int, now: int) -> Gap:
    """`elapsed_ms` is what the device's clock shows."""
    if game.status != "paused":
        # The server's clock ran throughout, which is unfair only to a game that ended long ago.
        long_ago = waiting and waiting[-1].age_ms > MOST_OVERCHARGE_MS
        ended = long_ago and Judgement(game, Gap.DEVICES_TIME, now).play(waiting).game.is_over
        return Gap.DEVICES_TIME if ended else Gap.CHARGED
    if not game.away and not any(isinstance(each.command, _NEED_CARDS) for each in waiting):
        return Gap.NONE
    in_full = game.clock.elapsed(now) + now - game.changed_at
    shown, unshown = _time_on_show(game, waiting, elapsed_ms), in_full - elapsed_ms
    if shown <= WAKING_MS and unshown > shown:
        return Gap.PAUSE
    limit = game.terms.time_limit_ms
    would_expire = limit is not None and elapsed_ms < limit <= in_full
    if game.practice or would_expire or unshown > MOST_OVERCHARGE_MS:
        return Gap.DEVICES_TIME
    return Gap.CHARGED


def _time_on_show(game: Game, waiting: Sequence[Waiting], elapsed_ms: int) -> int:
    """Since the server stopped the clock: by the device's clock, or since its first command."""
    return max(0, elapsed_ms - game.clock.banked, *(each.age_ms for each in waiting))


class Judgement:
    """The events that a device's commands add to a game.

    Except on the device's time, the clock is started once, and nothing stops it before now.
    """

    def __init__(self, game: Game, gap: Gap, now: int) -> None:
        self.game, self.gap, self.now = game, gap, now
        self.events: list[Event] = []
        # Why a move was left out, if any was.
        self.refusal: str | None = None
        # No clock can show more than has passed.
        self._most_elapsed = game.clock.elapsed(game.changed_at) + now - game.changed_at

    def play(self, waiting: Sequence[Waiting], elapsed_ms: int | None = None) -> "Judgement":
        """`elapsed_ms` is the device's clock now, if the time since the last command counts."""
        game = self.game
        if game.status == "paused" and self.gap is Gap.CHARGED:
            self.add(events.Reconnected(game.clock.banked), game.changed_at)
        elif self.gap is Gap.PAUSE:
            self.add(events.Returned(), self.now - _time_on_show(game, waiting, elapsed_ms or 0))
        for each in waiting:
            if self.game.version >= LONGEST_GAME:
                break
            at = self.now - each.age_ms
            self._take_devices_time(at, each.elapsed_ms, isinstance(each.command, _NEED_CARDS))
            self._play(each, at)
        if elapsed_ms is not None:
            self._take_devices_time(self.now, elapsed_ms, False)
        return self

    def add(self, action: events.Action, at: int, command_id: str = "") -> None:
        event = self.game.in_order(Event(at, action, command_id))
        self.game = self.game.after(event)
        self.events.append(event)

    def _take_devices_time(self, at: int, elapsed_ms: int, ends_a_pause: bool) -> None:
        game = self.game
        if self.gap is not Gap.DEVICES_TIME or game.is_over:
            return
        if unranked := ranked.with_devices_time(game):
            self.add(unranked, game.changed_at)
        elapsed_ms = min(elapsed_ms, self._most_elapsed, game.terms.time_limit_ms or elapsed_ms)
        differs = abs(game.clock.elapsed(at) - elapsed_ms) > _CLOSE_ENOUGH_MS
        if differs if game.status == "playing" else game.away or ends_a_pause:
            self.add(events.Reconnected(elapsed_ms), at)

    def _play(self, waiting: Waiting, at: int) -> None:
        try:
            action = self._action_for(waiting)
        except Refusal as refusal:
            if refusal.code == "illegal_move":
                self.refusal = self.refusal or refusal.message
            return
        if action is None:
            return
        expires_at = self.game.expires_at or self.now
        if self.gap is not Gap.DEVICES_TIME:
            status = self.game.after(Event(self.now, action)).status
            if status != "playing" or self.game.status != "playing":
                at = self.now if status == "won" else min(self.now, expires_at)
        if at > expires_at or isinstance(action, events.Expired):
            action, at = events.Expired(), min(expires_at, self.now)
        self.add(action, at, waiting.command.id)

    def _action_for(self, waiting: Waiting) -> events.Action | None:
        game, command = self.game, waiting.command
        match command:
            case AbandonCommand():
                return (
                    None
                    if game.is_over or not game.terms.pausable
                    else events.Abandoned(command.successor)
                )
            case ReopenCommand():
                return replacing.reopening(game)
            case ExpireCommand():
                return None if game.expires_at is None else events.Expired()
            case commands.HintCommand():
                referee.require_coachable(game)
                return events.Hinted("unchecked", game.sensible_move())
            case _:
                return referee.judge(game, command)
