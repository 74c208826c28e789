"""The tables that are open in this process."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.engine.events import Action
from games.engine.game import Game
from games.play.live import log
from games.play.live.table import Table
from games.play.models import GameRecord
from games.play.states import State
from games.runtime import background, news

open_tables: dict[str, Table] = {}


def table_for(record: GameRecord) -> Table:
    """The game's table, marked to read the log again, as news of it may have been lost."""
    table = open_tables.get(record.id)
    if table:
        # A guest's game can change owner, and with that its ranking.
        table.record = record
        table.game = replace(table.game, practice=table.game.practice or record.practice)
    else:
        table = open_tables[record.id] = Table(record)
    table.used_at = time.monotonic()
    table.behind = True
    return table


async def settled(record: GameRecord) -> Table:
    table = table_for(record)
    await table.refresh()
    return table


async def read_state(record: GameRecord) -> State:
    return (await settled(record)).state


async def intervene(record: GameRecord, decide: Callable[[Table], Action | None]) -> Game:
    """Log an event of the server's own, if ``decide`` names one for the game as it then is."""
    table = table_for(record)
    async with table.lock:
        while True:
            now = await table.settle()
            action = decide(table)
            if action is None or await table.append(action, now):
                await table.settle()
                return table.game


@news.on("events")
def _hear(rows: list[list[Any]]) -> None:
    for row in rows:
        if table := open_tables.get(row[0]):
            background.spawn(table.hear(log.Row(*row)))
