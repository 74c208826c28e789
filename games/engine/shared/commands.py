"""What a device may ask for, parsed into types at the edge."""

from typing import Annotated, TypeAlias

import msgspec

from games.engine.shared.limits import LONGEST_TIME_MS, MOST_UNANSWERED

CommandId: TypeAlias = Annotated[
    str, msgspec.Meta(min_length=1, max_length=64, pattern=r"^[^\u0000]*$")
]
GameId: TypeAlias = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9]{1,32}$")]
Milliseconds: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=LONGEST_TIME_MS)]
CardName: TypeAlias = Annotated[str, msgspec.Meta(pattern="^[A2-9TJQK][CDHS]$", max_length=2)]
PileName: TypeAlias = Annotated[str, msgspec.Meta(pattern="^[1-8a-dh]$", max_length=1)]


class BaseCommand(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    tag=lambda name: name.removesuffix("Command").lower(),
):
    id: CommandId
    version: int
    # The sender's own commands that were still unanswered when it made this one.
    after: Annotated[tuple[str, ...], msgspec.Meta(max_length=MOST_UNANSWERED)] = ()
    # What the sender's game clock showed. The server's clock catches up if it is behind.
    elapsed_ms: Milliseconds = 0


class MoveCommand(BaseCommand, frozen=True, kw_only=True):
    """Move a card and the run on it. Without `to`, it is a click."""

    card: CardName
    to: PileName | None = None


class UndoCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class RedoCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class RewindCommand(BaseCommand, frozen=True, kw_only=True):
    """Undo until the counter shows `moves`."""

    moves: Annotated[int, msgspec.Meta(ge=0)]


class HintCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class PauseCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class ResumeCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class FinishCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class ResignCommand(BaseCommand, frozen=True, kw_only=True):
    pass


class AutoplayCommand(BaseCommand, frozen=True, kw_only=True):
    on: bool


Command: TypeAlias = (
    MoveCommand
    | UndoCommand
    | RedoCommand
    | RewindCommand
    | HintCommand
    | PauseCommand
    | ResumeCommand
    | FinishCommand
    | ResignCommand
    | AutoplayCommand
)


class AbandonCommand(BaseCommand, frozen=True, kw_only=True):
    """The device has gone on to another game."""

    successor: GameId


class ReopenCommand(BaseCommand, frozen=True, kw_only=True):
    """Take back: return to a game that was abandoned."""


class ExpireCommand(BaseCommand, frozen=True, kw_only=True):
    """The device's clock reached the time limit."""


# Abandon, Reopen and Expire come only in reports, never over a socket.
ReportedCommand: TypeAlias = Command | AbandonCommand | ReopenCommand | ExpireCommand


class Ping(msgspec.Struct, frozen=True, tag="ping"):
    """A socket's heartbeat, which also says whether the table is on show."""

    visible: bool = True
    elapsed_ms: Milliseconds = 0
