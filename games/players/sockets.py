"""What every socket shares: the origin check, identity, limits and a lean message loop."""

import asyncio
import io
import time
from collections import defaultdict
from typing import Any

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.http import HttpRequest

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.players.identity import Identity, identify
from games.players.language import language_of
from games.players.models import Player
from games.players.sessions import SessionStore, read_ahead
from games.runtime import languages, limits, metrics
from games.runtime.database import batches
from games.runtime.origins import is_from_own_page

# Close codes. After SIGN_IN_CHANGED a client may reconnect, if it is still signed in.
SIGN_IN_CHANGED = 4401
GONE = 4404
TOO_FAST = 4429
TRY_AGAIN = 4503

PONG = '{"type":"pong"}'

# The shared counter is charged in blocks, which keeps Redis out of the way of a move.
_MESSAGES_PER_CHARGE = 50

open_sockets: defaultdict[int, set["Socket"]] = defaultdict(set)


class Socket(AsyncWebsocketConsumer):
    identity: Identity | None = None
    session_key: str | None = None
    address = ""
    # Writes JSON in this socket's language.
    encoder: msgspec.json.Encoder
    _uncharged = 0
    _limited_until = 0.0
    _limited_for = ""

    @property
    def route(self) -> dict[str, str]:
        arguments: dict[str, str] = self.scope["url_route"]["kwargs"]
        return arguments

    @property
    def player(self) -> Player | None:
        return self.identity.player if self.identity else None

    async def admit(self, request: HttpRequest) -> None:
        """Raise a Refusal to deny the handshake."""

    async def opened(self) -> None:
        pass

    async def heard(self, raw: str | bytes) -> None:
        """By default, anything a client says is a heartbeat."""
        await (self.close(TOO_FAST) if await self.charge() else self.send(PONG))

    def closed(self) -> None:
        """It cannot wait for anything, since Daphne may be cancelling the task."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a thread hop for each message, and a layer channel
        # for each socket, which would refuse players while Redis is down.
        self.scope = scope
        self.base_send = send
        await receive()
        try:
            await self._admit()
        except (Refusal, DatabaseError):
            await self.close()
            return
        player_id = self.identity.player.pk if self.identity else 0
        open_sockets[player_id].add(self)
        metrics.SOCKETS.inc()
        try:
            await self.accept()
            await self.opened()
            while (message := await receive())["type"] == "websocket.receive":
                await self.heard(message.get("text") or message.get("bytes") or "")
        finally:
            metrics.SOCKETS.dec()
            open_sockets[player_id].discard(self)
            if not open_sockets[player_id]:
                del open_sockets[player_id]
            self.closed()

    async def send_message(self, message: msgspec.Struct) -> None:
        await self.send(self.encoder.encode(message).decode())

    async def charge(self) -> limits.RateLimited | None:
        """Count one message against the player's limit. Returns the refusal, once past it."""
        if not settings.RATE_LIMITS:
            return None
        if (wait := self._limited_until - time.monotonic()) > 0:
            return limits.RateLimited(self._limited_for, int(wait) + 1)
        self._uncharged += 1
        if self._uncharged == _MESSAGES_PER_CHARGE:
            self._uncharged = 0
            who = self.identity.player.pk if self.identity else self.address
            try:
                await asyncio.to_thread(limits.COMMANDS.charge, who, _MESSAGES_PER_CHARGE)
            except limits.RateLimited as limited:
                self._limited_until = time.monotonic() + limited.wait
                self._limited_for = limited.what
                return limited
        return None

    async def _admit(self) -> None:
        request = ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO())
        if not is_from_own_page(request):
            raise Refusal("forbidden", phrase("A page from another origin cannot open a socket."))
        self.address = limits.client_address(request)
        self.session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        self.identity = await _identities.add((self, request))
        self.encoder = languages.encoder(language_of(request, self.player))
        await self.admit(request)


@batches.of_reads
def _identities(handshakes: list[tuple[Socket, HttpRequest]]) -> list[Identity | Refusal | None]:
    sessions = []
    for socket, request in handshakes:
        request.session = session = SessionStore(socket.session_key)
        sessions.append(session)
    addresses = [socket.address for socket, _ in handshakes]
    with read_ahead(sessions):
        # After that read, so that tries during an outage do not count towards the limit.
        refusals = limits.SOCKETS_FROM_ADDRESS.charge_each(addresses)
        found = [
            refusal or _identify(request)
            for refusal, (_, request) in zip(refusals, handshakes, strict=True)
        ]
    players = [each.player.pk for each in found if isinstance(each, Identity)]
    too_many = iter(limits.SOCKETS.charge_each(players))
    return [(next(too_many) or each) if isinstance(each, Identity) else each for each in found]


def _identify(request: HttpRequest) -> Identity | Refusal | None:
    try:
        return identify(request)
    except Refusal as refusal:
        return refusal
