"""What must happen next to a live game, given its seats and the time. Nothing here does any I/O."""

from enum import Enum, auto
from typing import NamedTuple

from games.engine.shared import events
from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.play import ranked
from games.play.live.presence import Leases, has_lapsed

LONGEST_GAME = 20_000
# The most that hosts' clocks may differ by.
CLOCK_TOLERANCE_MS = 2_000


class OwnPresence(Enum):
    """Whether this process has a presence row for the game."""

    NONE = auto()
    STORED = auto()
    # Just deleted. If two processes leave at once, one must then notice that nobody is left.
    DELETED = auto()


class Situation(NamedTuple):
    game: Game
    now: int
    # Whether a device at this process has the table on show.
    on_show: bool = False
    own_presence: OwnPresence = OwnPresence.NONE
    leases: Leases = Leases(None, None)
    # Whether `game` and `leases` have just been read from the database.
    fresh: bool = False
    # How far the system clock has been set since the game last took that into account.
    clock_step: int = 0


class Task(Enum):
    READ = auto()
    ARRIVE = auto()
    DEPART = auto()
    CLEAR_LAPSED = auto()
    IGNORE_STEP = auto()


def is_attended(game: Game, on_show: bool) -> bool:
    return on_show and game.terms.pausable and not game.is_over


def next_action(situation: Situation) -> Event | Task | None:
    """An event to log, a task to do, or None when the game is up to date."""
    return (
        _follow_clock(situation)
        or _stop_at_lapse(situation)
        or _meet_deadlines(situation.game, situation.now)
        or _follow_seats(situation)
    )


def _follow_clock(situation: Situation) -> Event | Task | None:
    game, now = situation.game, situation.now
    if game.is_over:
        return None
    if situation.clock_step:
        if game.changed_at + situation.clock_step > now + CLOCK_TOLERANCE_MS:
            # Its last event is already dated by the new setting.
            return Task.IGNORE_STEP
        return Event(now, events.ClockSet(situation.clock_step))
    if now >= game.changed_at - CLOCK_TOLERANCE_MS:
        return None
    # The clock went back unobserved, as across a restart, so the time since then is unknown.
    if game.status == "playing" and (unranked := ranked.with_time_unknown(game)):
        return Event(now, unranked)
    return Event(now, events.ClockSet(now - game.changed_at))


def _stop_at_lapse(situation: Situation) -> Event | Task | None:
    """After a crash or an outage, the clock stops at the last moment a device was known."""
    game, lease = situation.game, situation.leases.anyones
    if lease is None or not has_lapsed(lease, situation.now):
        return None
    if not situation.fresh:
        return Task.READ
    had_expired = game.expires_at is not None and game.expires_at <= lease
    if game.status == "playing" and not had_expired:
        return Event(lease, events.Left())
    return Task.CLEAR_LAPSED


def _meet_deadlines(game: Game, now: int) -> Event | None:
    if game.is_over:
        return None
    if game.expires_at is not None and now >= game.expires_at:
        return Event(game.expires_at, events.Expired())
    day_ends = game.terms.ranked_until
    if day_ends is not None and now >= day_ends and (unranked := ranked.at_end_of_day(game)):
        return Event(day_ends, unranked)
    return Event(now, events.Resigned()) if game.version >= LONGEST_GAME else None


def _follow_seats(situation: Situation) -> Event | Task | None:
    game, now, own_presence = situation.game, situation.now, situation.own_presence
    if is_attended(game, situation.on_show):
        # After an outage, another process may have cleared this one's lapsed row.
        if own_presence is not OwnPresence.STORED or situation.leases.anyones is None:
            return Task.ARRIVE
        return Event(now, events.Returned()) if game.away else None
    if own_presence is OwnPresence.NONE:
        return None
    if game.status == "playing":
        if not situation.fresh:
            return Task.READ
        others = situation.leases.other_processes
        # Log this before deleting the row, so that a crash here still leaves a lease to lapse.
        if others is None or has_lapsed(others, now):
            return Event(now, events.Left())
    return Task.DEPART if own_presence is OwnPresence.STORED else None
