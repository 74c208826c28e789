"""Reads what a device sends into a command."""

import msgspec

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.commands import Command, CommandId, Ping

LARGEST_COMMAND = 4096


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
