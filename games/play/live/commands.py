"""The one path of a command, whether it came by socket or by REST."""

from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError

from games.engine import events, referee
from games.engine.commands import Command
from games.engine.refusal import Refusal
from games.play import ranked, states
from games.play.live.game import LiveGame, Seat
from games.runtime import api, metrics


class Solver:
    """`games.learning` fills this in as the site starts, since nothing here may import it."""

    find_hint: Callable[[LiveGame], Awaitable[events.Hinted]]


solver = Solver()


async def run(
    live: LiveGame, command: Command, *, by_token: bool, asker: Seat | None = None
) -> states.StateMessage | states.ErrorMessage:
    async with live.lock:
        try:
            await _perform(live, command, by_token, asker)
        except Refusal as refusal:
            return refuse(live, command.id, refusal)
        except DatabaseError:
            return refuse(live, command.id, api.unavailable())
        return states.StateMessage(command.id, live.state)


def refuse(live: LiveGame, command_id: str | None, refusal: Refusal) -> states.ErrorMessage:
    metrics.REFUSALS.labels(refusal.code).inc()
    return states.refused(command_id, refusal, live.state)


async def _perform(live: LiveGame, command: Command, by_token: bool, asker: Seat | None) -> None:
    if command.version > live.game.version:
        live.behind = True
    hint: events.Hinted | None = None
    while True:
        now = await live.settle()
        if command.id in live.commands:
            return
        if not live.is_current(command):
            raise Refusal("stale", "The game had moved on, perhaps on another device.")
        action = referee.judge(live.game, command) or hint
        if action is None:
            # The search takes time, so the command is judged again when it returns.
            hint = await solver.find_hint(live)
        elif unranked := ranked.before_command(live.game, by_token=by_token):
            await live.append(events.Event(now, unranked), asker)
        elif await live.append(events.Event(now, action, command.id), asker):
            return
