"""What can happen to a game. Actions are stored as JSON, so their tags and fields are a format."""

from typing import TypeAlias

import msgspec

from games.engine.shared.move import Move
from games.engine.shared.rules.cards import Card
from games.engine.shared.rules.position import Pile


class _Action(msgspec.Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Moved(_Action, frozen=True):
    card: Card
    to: Pile


class Undone(_Action, frozen=True):
    pass


class Redone(_Action, frozen=True):
    pass


class Rewound(_Action, frozen=True):
    """Undo, repeated until the counter shows ``moves``."""

    moves: int


class Finished(_Action, frozen=True):
    pass


class Hinted(_Action, frozen=True):
    verdict: str
    move: Move | None
    # A newly found winning line. Empty while the player keeps to the last one.
    plan: tuple[Move, ...] = ()
    back_to: int | None = None


class AutoplaySet(_Action, frozen=True):
    on: bool


class Paused(_Action, frozen=True):
    pass


class Resumed(_Action, frozen=True):
    pass


class Left(_Action, frozen=True):
    """The last device left or hid the table."""


class Returned(_Action, frozen=True):
    pass


class Reconnected(_Action, frozen=True):
    """A device that had the table on show while cut off is back. The clock runs on from here."""

    elapsed_ms: int


class Charged(_Action, frozen=True):
    """Sets the clock, since a device had the cards on show for longer than it had counted."""

    elapsed_ms: int


class Unranked(_Action, frozen=True):
    reason: str


class Expired(_Action, frozen=True):
    pass


class Resigned(_Action, frozen=True):
    pass


class Abandoned(_Action, frozen=True):
    successor: str


class Followed(_Action, frozen=True):
    """The player went on from a finished game to another."""

    successor: str


class Reopened(_Action, frozen=True):
    """The clock goes on from `elapsed_ms`. Without it, all the time since the end is charged."""

    paused: bool = False
    elapsed_ms: int | None = None


class ClockSet(_Action, frozen=True):
    """The system clock was set forward by this many milliseconds, or back if negative."""

    by: int
    # Whose clock, and its new setting, so that the machine's other processes do not log it again.
    machine: str = ""
    setting: int = 0


Action: TypeAlias = (
    Moved
    | Undone
    | Redone
    | Rewound
    | Finished
    | Hinted
    | AutoplaySet
    | Paused
    | Resumed
    | Left
    | Returned
    | Reconnected
    | Charged
    | Unranked
    | Expired
    | Resigned
    | Abandoned
    | Followed
    | Reopened
    | ClockSet
)


class Event(msgspec.Struct, frozen=True, gc=False):
    at: int  # Unix milliseconds, by the server's clock.
    action: Action
    command_id: str = ""  # Empty where the server acted by itself.
