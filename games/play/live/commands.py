"""The one path of a command, whether it came by socket or by REST."""

from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError

from games.engine import events, referee
from games.engine.commands import Command
from games.engine.refusal import Refusal
from games.play import states
from games.play.live.table import Seat, Table
from games.play.models import Practice
from games.runtime import api, metrics


class Solver:
    """`games.learning` fills this in as the site starts, since nothing here may import it."""

    find_hint: Callable[[Table], Awaitable[events.Hinted]]


solver = Solver()


async def run(
    table: Table, command: Command, *, by_token: bool, asker: Seat | None = None
) -> states.StateMessage | states.ErrorMessage:
    async with table.lock:
        try:
            await _perform(table, command, by_token, asker)
        except Refusal as refusal:
            return refuse(table, command.id, refusal)
        except DatabaseError:
            return refuse(table, command.id, api.unavailable())
        return states.StateMessage(command.id, table.state)


def refuse(table: Table, command_id: str | None, refusal: Refusal) -> states.ErrorMessage:
    metrics.REFUSALS.labels(refusal.code).inc()
    return states.refused(command_id, refusal, table.state)


async def _perform(table: Table, command: Command, by_token: bool, asker: Seat | None) -> None:
    if command.version > table.game.version:
        table.behind = True
    hint: events.Hinted | None = None
    while True:
        now = await table.settle()
        if command.id in table.commands:
            return
        if not table.is_current(command):
            raise Refusal("stale", "The game had moved on, perhaps on another device.")
        action = referee.judge(table.game, command) or hint
        if action is None:
            # The search takes time, so the command is judged again when it returns.
            hint = await solver.find_hint(table)
        elif by_token and not table.game.practice:
            await table.append(events.Unranked(Practice.TOKEN.value), now, asker=asker)
        elif await table.append(action, now, command.id, asker):
            return
