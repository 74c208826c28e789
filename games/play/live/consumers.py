"""The owner's socket: commands in, states out."""

import asyncio

import msgspec
from django.db import Error as DatabaseError
from django.http import HttpRequest

from games.engine.messages import Unreadable, read_message
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.commands import Command, HintCommand, Milliseconds, Ping
from games.engine.shared.limits import MOST_UNANSWERED
from games.engine.shared.views import line_of
from games.play import access, ranked, states
from games.play.live import commands, registry
from games.play.live.game import LiveGame
from games.play.offline.judging import Judgement, judge_gap
from games.players.sockets import PONG, TRY_AGAIN, Socket
from games.runtime import api, background
from games.runtime.solving import solver


class Arrival(msgspec.Struct):
    """A handshake's query, from a device that plays by the rules itself."""

    # The version that it last saw.
    since: int | None = None
    # What its game clock shows, if it has had the table on show while cut off.
    elapsed_ms: Milliseconds | None = None
    # Whether its commands build on each other, so that none may overtake one that was refused.
    in_order: bool = False


class GameSocket(Socket):
    live: LiveGame
    arrival: Arrival
    visible = False
    _hidden_at_first = False
    _greeted = False
    _lacks_line = True
    # Refused commands that will be sent again. Those made after one must not overtake it.
    _put_off: tuple[str | None, ...] = ()

    async def admit(self, request: HttpRequest) -> None:
        self.arrival = api.query(request.GET, Arrival)
        record = await access.owned_on_loop(self.player, self.route["game_id"])
        self.live = registry.live_game(record)
        self._hidden_at_first = "hidden" in request.GET

    async def opened(self) -> None:
        live = self.live
        async with live.lock:
            live.add_seat(self)
            try:
                if self.arrival.elapsed_ms is not None:
                    await self._account_for_gap(self.arrival.elapsed_ms)
                self.visible = not self._hidden_at_first
                await live.settle()
            except (DatabaseError, Refusal):
                await self.close(TRY_AGAIN)
                return
            self._greeted = True
            await self.show(live.state)
        if live.game.terms.coachable and not live.game.is_over:
            solver.warm_up()

    async def show(self, state: states.State) -> None:
        # The first message is the settled state, with nothing pushed before it.
        if self._greeted:
            await self._tell(states.StateMessage(None, state))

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
                await background.logged(self._show_or_hide(message))
            await self.send(PONG)
        elif self._put_off and self._follows_one_put_off(message):
            await self._refuse(
                message.id, Refusal("stale", phrase("A command before this one was not stored."))
            )
        else:
            by_token = bool(self.identity and self.identity.token)
            if reply := await commands.attempt(self.live, message, by_token, self):
                if isinstance(reply, states.ErrorMessage) and self._is_built_on(message):
                    self._hold_back_after(message.id)
                await self._tell(reply)
            else:
                # Commands sent after a hint do not wait for its search.
                background.spawn(self._answer_later(message, by_token))

    def closed(self) -> None:
        if self in self.live.seats:
            self.live.seats.remove(self)
            # A server that is stopping cancels every socket, and their devices are about to
            # return. If it is not stopping, the next renewal of leases finds the empty seat.
            if not ((task := asyncio.current_task()) and task.cancelling()):
                background.spawn(self.live.refresh())

    def _is_built_on(self, command: Command) -> bool:
        return self.arrival.in_order and not isinstance(command, HintCommand)

    def _hold_back_after(self, command_id: str | None) -> None:
        self._put_off = (*self._put_off[-MOST_UNANSWERED:], command_id)

    def _follows_one_put_off(self, command: Command) -> bool:
        return any(
            each in self._put_off and each not in self.live.commands for each in command.after
        )

    async def _answer_later(self, command: Command, by_token: bool) -> None:
        reply = await commands.run(self.live, command, by_token=by_token, asker=self)
        if self in self.live.seats:
            await self._tell(reply)

    async def _show_or_hide(self, ping: Ping) -> None:
        live = self.live
        self.visible = ping.visible
        async with live.lock:
            now = await live.settle()
            if charged := ranked.for_time_on_show(live.game, ping.elapsed_ms, now):
                await live.append(events.Event(now, charged))

    async def _account_for_gap(self, elapsed_ms: int) -> None:
        """Does what an empty report would, which saves each device a request after a restart."""
        live = self.live
        while now := await live.settle():
            gap = judge_gap(live.game, (), elapsed_ms, now)
            judged = Judgement(live.game, gap, now).play((), elapsed_ms)
            if self._hidden_at_first and live.game.away and judged.game.status == "playing":
                judged.add(events.Left(), now)
            for event in judged.events:
                if not await live.append(event):
                    break
            else:
                return

    async def _tell(self, message: states.StateMessage | states.ErrorMessage) -> None:
        if isinstance(message, states.ErrorMessage):
            if message.code in ("unavailable", "rate_limited"):
                self._hold_back_after(message.reply_to)
        elif self.arrival.since is not None:
            message = self._with_history(message, self.arrival.since)
        await self.send_message(message)

    def _with_history(self, message: states.StateMessage, since: int) -> states.Update:
        """A device follows the line from each state's last event, unless it has missed one."""
        game = self.live.game
        applied = self.live.commands_since(since, MOST_UNANSWERED)
        self._lacks_line |= bool(applied) and game.version > since + 1
        line = None
        if self._lacks_line and game.status != "paused":
            line, self._lacks_line = line_of(game), False
        self.arrival.since = game.version
        return states.Update(message.reply_to, message.game, applied, line)

    async def _refuse(self, command_id: str | None, refusal: Refusal) -> None:
        await self._tell(commands.refuse(self.live, command_id, refusal))
        # Nothing else here yields, so a flood of messages would block the event loop.
        await asyncio.sleep(0)
