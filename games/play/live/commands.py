"""The one path of a command, whether it came by socket or by REST."""

from typing import TypeAlias

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from games.engine import rulings
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.commands import Command, HintCommand
from games.engine.shared.game import Game, Step
from games.play import guard, hooks, ranked, states
from games.play.live.game import LiveGame, Seat
from games.play.models import GameRecord
from games.runtime import api, metrics

Reply: TypeAlias = states.StateMessage | states.ErrorMessage


async def run(
    live: LiveGame, command: Command, *, by_token: bool, asker: Seat | None = None
) -> Reply:
    """The game is unlocked during a hint's search, so the hint is judged again afterwards."""
    searched: tuple[Step, events.Hinted] | None = None
    while not (reply := await attempt(live, command, by_token, asker, searched)):
        game = live.game
        try:
            searched = game.step, await _find_hint(live.record, game)
        except Refusal as refusal:
            return refuse(live, command.id, refusal)
    return reply


async def _find_hint(record: GameRecord, game: Game) -> events.Hinted:
    if record.is_pasted:
        await database_sync_to_async(guard.before_using, thread_sensitive=False)(record)
    return rulings.planned_hint(game) or await hooks.find_hint(record.player_id, game)


async def attempt(
    live: LiveGame,
    command: Command,
    by_token: bool,
    asker: Seat | None,
    searched: tuple[Step, events.Hinted] | None = None,
) -> Reply | None:
    """None for a hint that needs a search first, or the guard on layouts."""
    async with live.lock:
        try:
            done = await _perform(live, command, by_token, asker, searched)
        except Refusal as refusal:
            return refuse(live, command.id, refusal)
        except DatabaseError:
            return refuse(live, command.id, api.unavailable())
        return states.StateMessage(command.id, live.state) if done else None


def refuse(live: LiveGame, command_id: str | None, refusal: Refusal) -> states.ErrorMessage:
    metrics.REFUSALS.labels(refusal.code).inc()
    return states.refused(command_id, refusal, live.state)


async def _perform(
    live: LiveGame,
    command: Command,
    by_token: bool,
    asker: Seat | None,
    searched: tuple[Step, events.Hinted] | None,
) -> bool:
    if command.version > live.game.version:
        live.behind = True
    while True:
        now = await live.settle()
        if command.id in live.commands:
            return True
        if not live.is_current(command):
            raise Refusal("stale", phrase("The game had moved on, perhaps on another device."))
        game = live.game
        found = searched[1] if searched and searched[0] is game.step else None
        action = (
            rulings.planned_hint(game) or found
            if isinstance(command, HintCommand)
            else rulings.judge(game, command)
        )
        is_unguarded = isinstance(command, HintCommand) and live.record.is_pasted and not searched
        if action is None or is_unguarded:
            return False
        unranked = ranked.before_command(game, by_token=by_token)
        if first := unranked or ranked.for_time_on_show(game, command.elapsed_ms, now):
            await live.append(events.Event(now, first), asker)
        elif await live.append(events.Event(now, action, command.id), asker):
            return True
