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


class Gap(Enum):
    # The table was off show, and the device has only just woken.
    PAUSE = auto()
    CHARGED = auto()
    # The game takes the device's time, and so is practice.
    DEVICES_TIME = auto()


def judge_gap(game: Game, waiting: Sequence[Waiting], elapsed_ms: int, now: int) -> Gap:
    """`elapsed_ms` is what the device's clock shows."""
    if game.status != "paused":
        # The server's clock ran throughout, which is unfair only to a game that ended long ago.
        long_ago = waiting and waiting[-1].age_ms > MOST_OVERCHARGE_MS
        ended = long_ago and Replay(game, Gap.DEVICES_TIME, now).play(waiting).game.is_over
        return Gap.DEVICES_TIME if ended else Gap.CHARGED
    stopped_at = game.clock.elapsed(now)
    in_full = stopped_at + now - game.changed_at
    shown, unshown = elapsed_ms - stopped_at, in_full - elapsed_ms
    oldest = max((each.age_ms for each in waiting), default=0)
    if max(shown, oldest) <= WAKING_MS and unshown > shown:
        return Gap.PAUSE
    limit = game.terms.time_limit_ms
    would_expire = limit is not None and elapsed_ms < limit <= in_full
    if game.practice or would_expire or unshown > MOST_OVERCHARGE_MS:
        return Gap.DEVICES_TIME
    return Gap.CHARGED


class Replay:
    """The events that a device's commands add to a game."""

    def __init__(self, game: Game, gap: Gap, now: int) -> None:
        self.game, self.gap, self.now = game, gap, now
        self.events: list[Event] = []
        # Why a move was left out, if any was.
        self.refusal: str | None = None
        # No clock can show more than has passed.
        self._most_elapsed = game.clock.elapsed(game.changed_at) + now - game.changed_at

    def play(self, waiting: Sequence[Waiting]) -> "Replay":
        for each in waiting:
            if self.game.version >= LONGEST_GAME:
                break
            at = self.now if self.gap is Gap.PAUSE else self.now - each.age_ms
            needs_cards = isinstance(each.command, (*CARD_COMMANDS, commands.HintCommand))
            if self.game.status == "playing" or self.game.away or needs_cards:
                self._run_clock(at, each.elapsed_ms)
            self._play(each, at, is_last=each is waiting[-1])
        return self

    def until_now(self, elapsed_ms: int) -> "Replay":
        """The time since the last command."""
        if self.game.status == "playing" or (self.game.away and self.gap is not Gap.PAUSE):
            self._run_clock(self.now, elapsed_ms)
        return self

    def add(self, action: events.Action, at: int, command_id: str = "") -> None:
        event = self.game.in_order(Event(at, action, command_id))
        self.game = self.game.after(event)
        self.events.append(event)

    def _run_clock(self, at: int, elapsed_ms: int) -> None:
        game = self.game
        if game.is_over:
            return
        stopped = game.status == "paused"
        if self.gap is Gap.DEVICES_TIME:
            self._unrank()
            limit = game.terms.time_limit_ms or self._most_elapsed
            elapsed_ms = min(elapsed_ms, self._most_elapsed, limit)
            if stopped or abs(game.clock.elapsed(at) - elapsed_ms) > _CLOSE_ENOUGH_MS:
                self.add(events.Reconnected(elapsed_ms), at)
        elif stopped and self.gap is Gap.CHARGED:
            self.add(events.Reconnected(game.clock.elapsed(at)), game.changed_at)
        elif stopped:
            self.add(events.Returned(), at)

    def _unrank(self) -> None:
        if unranked := ranked.with_devices_time(self.game):
            self.add(unranked, self.game.changed_at)

    def _play(self, waiting: Waiting, at: int, *, is_last: bool) -> None:
        try:
            action = self._action_for(waiting)
        except Refusal as refusal:
            if refusal.code == "illegal_move":
                self.refusal = self.refusal or refusal.message
            return
        if action is None:
            return
        if self.gap is Gap.DEVICES_TIME:
            self._unrank()
        elif self.gap is Gap.CHARGED:
            at = self._charged_time(action, at, is_last=is_last)
        expires_at = self.game.expires_at
        if expires_at is not None and (at > expires_at or isinstance(action, events.Expired)):
            action, at = events.Expired(), min(expires_at, self.now)
        self.add(action, at, waiting.command.id)

    def _charged_time(self, action: events.Action, at: int, *, is_last: bool) -> int:
        """Dates an event so that the clock is never stopped within the gap."""
        if isinstance(action, events.Resumed):
            return self.game.changed_at
        after = self.game.after(Event(self.now, action))
        stays_stopped = is_last and after.status != "playing"
        return self.now if stays_stopped or after.status == "won" else at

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
