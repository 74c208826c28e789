"""The steps of storing offline play that games and their forks share."""

from collections.abc import Sequence

import msgspec
from django.db import IntegrityError

from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.engine.shared.views import Line, line_of
from games.play import starting, states
from games.play.live import log
from games.play.models import GameRecord
from games.play.offline.reports import Waiting
from games.runtime.timestamps import now_ms


class Known(msgspec.Struct):
    """A game, and the line that lets a device play on. That is null if the cards are put away."""

    state: states.State
    line: Line | None


class Overtaken(Exception):
    """Another request wrote first."""


def create(record: GameRecord, copied_events: int = 0) -> GameRecord:
    starting.charge_for_storing(record, copied_events)
    try:
        record.save(force_insert=True)
    except IntegrityError as error:
        raise Overtaken from error
    return record


def split(happened: Sequence[Event], waiting: Sequence[Waiting]) -> tuple[int, Sequence[Waiting]]:
    """Finds the last waiting command that is logged. Gives its version, and those after it."""
    versions = {event.command_id: version for version, event in enumerate(happened, 1)}
    for place in reversed(range(len(waiting))):
        if version := versions.get(waiting[place].command.id):
            return version, waiting[place + 1 :]
    return 0, waiting


def append(record: GameRecord, game: Game, happened: Sequence[Event], after: Game) -> None:
    if not log.append_events(record, game, happened, after):
        raise Overtaken


def known(record: GameRecord, game: Game, *, with_line: bool) -> Known:
    line = line_of(game) if with_line else None
    return Known(states.state_of(record, game, now_ms()), line)
