"""What a device may ask for, parsed into types at the edge."""

from typing import Annotated, TypeAlias

import msgspec

from games.engine.phrases import phrase
from games.engine.refusal import Refusal

LARGEST_COMMAND = 4096

CommandId: TypeAlias = Annotated[
    str, msgspec.Meta(min_length=1, max_length=64, pattern=r"^[^\u0000]*$")
]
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
    after: Annotated[tuple[str, ...], msgspec.Meta(max_length=64)] = ()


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


class Ping(msgspec.Struct, frozen=True, tag="ping"):
    """A socket's heartbeat, which also says whether the table is on show."""

    visible: bool = True


class _Identified(msgspec.Struct):
    id: CommandId


class Unreadable(Refusal):
    def __init__(self, code: str, message: str, command_id: str | None) -> None:
        super().__init__(code, message)
        self.command_id = command_id


_decoder: msgspec.json.Decoder[Command | Ping] = msgspec.json.Decoder(Command | Ping)
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_message(raw: str | bytes) -> Command | Ping:
    if len(raw) > LARGEST_COMMAND:
        message = phrase("A command is at most %(most)d characters.", most=LARGEST_COMMAND)
        raise Unreadable("too_large", message, _salvage_id(raw))
    try:
        return _decoder.decode(raw)
    except _UNREADABLE as error:
        message = phrase("That command could not be read: %(error)s", error=str(error))
        raise Unreadable("malformed", message, _salvage_id(raw)) from error


def _salvage_id(raw: str | bytes) -> str | None:
    try:
        return msgspec.json.decode(raw, type=_Identified).id
    except _UNREADABLE:
        return None
