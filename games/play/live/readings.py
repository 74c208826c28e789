"""Brings a live game's fold up to date from the database."""

from collections.abc import Awaitable
from functools import reduce
from typing import NamedTuple

from games.engine.refusal import Refusal
from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.play.live import log, presence
from games.runtime.database import batches


class Reading(NamedTuple):
    game: Game
    missed: list[Event]
    leases: presence.Leases


def read_on(game_id: str, game: Game) -> Awaitable[Reading]:
    return _readings.add((game_id, game))


@batches.of_reads
def _readings(folds: list[tuple[str, Game]]) -> list[Reading | Refusal]:
    events = log.read_events_after([(game_id, game.version) for game_id, game in folds])
    leases = presence.read_leases([game_id for game_id, _ in folds])
    return [
        Reading(reduce(Game.after, missed, game), missed, leases[game_id])
        if game_id in leases
        else log.game_deleted()
        for (game_id, game), missed in zip(folds, events, strict=True)
    ]
