"""The games that are live in this process."""

import asyncio
import time
from collections.abc import Callable, Iterable

from games.engine.shared.events import Action, Event
from games.engine.shared.game import Game
from games.play.live.game import LiveGame
from games.play.models import GameRecord
from games.play.states import State
from games.runtime import background
from games.runtime.messaging import pubsub

live_games: dict[str, LiveGame] = {}


def live_game(record: GameRecord) -> LiveGame:
    """Marked to read the log again, since a message about it may have been lost."""
    live = live_games.get(record.id)
    if live:
        # A guest's game can change owner.
        live.record = record
    else:
        live = live_games[record.id] = LiveGame(record)
    live.used_at = time.monotonic()
    live.behind = True
    return live


async def settled(record: GameRecord) -> LiveGame:
    live = live_game(record)
    await live.refresh()
    return live


async def read_state(record: GameRecord) -> State:
    return (await settled(record)).state


async def read_games(records: Iterable[GameRecord]) -> dict[str, Game]:
    found = await asyncio.gather(*map(settled, records))
    return {live.record.id: live.game for live in found}


async def intervene(
    record: GameRecord, decide: Callable[[Game], Action | None], command_id: str = ""
) -> Game:
    """Log the event that ``decide`` names for the game as it then is, once for a `command_id`."""
    live = live_game(record)
    async with live.lock:
        while True:
            now = await live.settle()
            action = None if command_id in live.commands else decide(live.game)
            if action is None or await live.append(Event(now, action, command_id)):
                await live.settle()
                return live.game


def catch_up(game_id: str, version: int) -> None:
    """Events come only from the database, so a false message costs one read and nothing else."""
    live = live_games.get(game_id)
    if live and version > live.game.version:
        background.spawn(_read_again(live, version))


async def _read_again(live: LiveGame, version: int) -> None:
    async with live.lock:
        if version > live.game.version:
            live.behind = True
            await live.settle()


@pubsub.subscribe("advanced")
def _hear_of_event(item: tuple[str, int, str | None]) -> None:
    """`sender` is set if that process has seats, and believes that this one follows the game."""
    game_id, version, sender = item
    catch_up(game_id, version)
    if not sender:
        return
    if (live := live_games.get(game_id)) and live.seats:
        if sender not in live.followers:
            live.followers.add(sender)
            # The sender may have missed an event before it was known here as a follower.
            pubsub.tell(sender, "advanced", (game_id, live.game.version, pubsub.PROCESS))
    else:
        pubsub.tell(sender, "following", (game_id, pubsub.PROCESS, False))


@pubsub.subscribe("following")
def _hear_of_follower(item: tuple[str, str, bool]) -> None:
    game_id, process, follows = item
    if not (live := live_games.get(game_id)):
        return
    if not follows:
        live.followers.discard(process)
    elif live.seats:
        live.followers.add(process)
        pubsub.tell(process, "advanced", (game_id, live.game.version, pubsub.PROCESS))
