"""The owner's socket: commands in, states out."""

import asyncio

from django.db import Error as DatabaseError
from django.http import HttpRequest

from games.engine.commands import Ping, Unreadable, read_message
from games.engine.refusal import Refusal
from games.play import access, states
from games.play.live import commands, registry
from games.play.live.game import LiveGame
from games.players.sockets import PONG, TRY_AGAIN, Socket
from games.runtime import background


class GameSocket(Socket):
    live: LiveGame
    visible = True

    async def admit(self, request: HttpRequest) -> None:
        record = await access.owned_on_loop(self.player, self.route["game_id"])
        self.live = registry.live_game(record)
        self.visible = "hidden" not in request.GET

    async def opened(self) -> None:
        live = self.live
        arriving = _Arriving(self.visible)
        async with live.lock:
            # The first message is the settled state, with nothing pushed before it.
            live.seats.append(arriving)
            try:
                await live.settle()
            except (DatabaseError, Refusal):
                await self.close(TRY_AGAIN)
                return
            finally:
                live.seats[live.seats.index(arriving)] = self
            await self.send(states.encode(states.StateMessage(None, live.state)))

    async def heard(self, raw: str | bytes) -> None:
        limited = await self.charge()
        try:
            message = read_message(raw)
        except Unreadable as unreadable:
            await self._refuse(unreadable.command_id, limited or unreadable)
            return
        if limited:
            await self._refuse(None if isinstance(message, Ping) else message.id, limited)
        elif isinstance(message, Ping):
            if message.visible != self.visible:
                self.visible = message.visible
                await background.logged(self.live.refresh())
            await self.send(PONG)
        else:
            by_token = bool(self.identity and self.identity.token)
            reply = await commands.run(self.live, message, by_token=by_token, asker=self)
            await self.send(states.encode(reply))

    def closed(self) -> None:
        if self in self.live.seats:
            self.live.seats.remove(self)
            # A server that is stopping cancels every socket, and their devices are about to
            # return. If it is not stopping, the next renewal of leases finds the empty seat.
            if not ((task := asyncio.current_task()) and task.cancelling()):
                background.spawn(self.live.refresh())

    async def _refuse(self, command_id: str | None, refusal: Refusal) -> None:
        await self.send(states.encode(commands.refuse(self.live, command_id, refusal)))
        # Nothing else here waits, so a flood would keep the loop to itself.
        await asyncio.sleep(0)


class _Arriving:
    def __init__(self, visible: bool) -> None:
        self.visible = visible

    async def send(self, text_data: str) -> None:
        pass
