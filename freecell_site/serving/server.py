"""Daphne, with limits on the memory, disk and time that one client can take.

Daphne has no options for these, so this module subclasses its server and protocols. No other
module imports Daphne or Twisted. tests/site/test_connections.py covers each limit.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from time import monotonic, time
from typing import Any

from daphne.server import Server, twisted_loop  # isort: skip (it installs the reactor)
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor
from twisted.web import http

from freecell_site.serving import frames, garbage
from freecell_site.serving.outlet import Outlet
from games.runtime import background

LARGEST_FRAME = 128 * 1024
LARGEST_UPLOAD = 32 * 1024 * 1024
_MOST_WAITING_MESSAGES = 32
_END_OF_HANDSHAKE = b"\r\n\r\n"
_SLOWEST_BYTES_A_SECOND = 500
_MOST_SECONDS_BEHIND = 30
# Longer than Caddy and nginx keep an idle connection, so that they never reuse one as it closes.
_IDLE_SECONDS = 130


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that sends too fast."""

    # `makeConnection` copies the options. Autobahn would also format them all, with logging off.
    CONFIG_ATTRS = ()
    _reading_paused = False
    # Once Autobahn has had part of a message, only it knows where the next one starts.
    _between_frames = True
    # Daphne's own do the same in Python, several times for each message.
    __hash__, __eq__ = object.__hash__, object.__eq__

    def makeConnection(self, transport: Any) -> None:
        for option in WebSocketProtocol.CONFIG_ATTRS:
            setattr(self, option, getattr(self.factory, option))
        self._connection = transport
        super().makeConnection(Outlet(transport))

    def dataReceived(self, data: bytes) -> None:
        if self._between_frames and self.state == self.STATE_OPEN:
            whole, data = frames.split(data)
            self._between_frames = not data
            for frame in whole:
                # Autobahn must see the frame that ends its wait for a pong, and all after a close.
                is_routine = self.state == self.STATE_OPEN and not self.autoPingPending
                if is_routine and (text := frames.ascii_text(frame)):
                    self.onMessage(text, False)
                else:
                    super().dataReceived(frame)
        elif not data.endswith(_END_OF_HANDSHAKE):
            self._between_frames = False
        if data:
            super().dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > _MOST_WAITING_MESSAGES and not self._reading_paused:
            self._reading_paused = True
            self._connection.pauseProducing()

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        # sendMessage would also format a debug line for each frame, even with logging off.
        self.transport.write(self.factory.prepareMessage(content.encode()).payloadHybi)
        # Every message gets a reply, so an emptied queue is always noticed here.
        if self._reading_paused and self.application_queue.empty():
            self._reading_paused = False
            self._connection.resumeProducing()

    def check_timeouts(self) -> None:
        # Daphne times pings by the system clock, which may have been set back.
        self.last_ping: float = min(self.last_ping, time())
        # A second ping would replace the first, and the answer to the first would be ignored.
        if self.autoPingPending is None:
            super().check_timeouts()


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body early. Twisted writes all of it to disk before Django is called."""

    _received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > LARGEST_UPLOAD:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > LARGEST_UPLOAD:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def _refuse(self) -> None:
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
        self.channel.loseConnection()


class BoundedChannel(http.HTTPChannel):
    """Drops a client that trickles a request in. Twisted restarts its own timeout at each byte."""

    requestFactory = _BoundedRequest
    # When more of the request must have arrived. None between requests.
    _deadline: float | None = None

    def dataReceived(self, data: bytes) -> None:
        now = monotonic()
        latest = now + _MOST_SECONDS_BEHIND
        earned = len(data) / _SLOWEST_BYTES_A_SECOND
        self._deadline = min((self._deadline or latest) + earned, latest)
        if now > self._deadline:
            self.forceAbortClient()  # type: ignore[no-untyped-call]
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def requestDone(self, request: http.Request) -> None:
        self._deadline = None
        super().requestDone(request)  # type: ignore[no-untyped-call]


class _SteadyServer(Server):  # type: ignore[misc]
    """Daphne checks every connection in one go, which delays moves when there are thousands."""

    def timeout_checker(self) -> None:
        """Replaced by `check_timeouts`."""

    def application_checker(self) -> None:
        """Clears up finished connections, less often the more connections there are."""
        twisted_loop.call_later(len(self.connections) / 500, super().application_checker)

    async def check_timeouts(self) -> None:
        """A hundred at a time, which also spreads out the pings."""
        for index, protocol in enumerate(list(self.connections)):
            if index % 100 == 0:
                await asyncio.sleep(0.005)
            if protocol in self.connections:
                protocol.check_timeouts()


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve on a bound socket until a signal arrives."""
    from django.urls import get_resolver

    from freecell_site import asgi

    def ready() -> None:
        server.ws_factory.protocol = _BoundedSocket
        server.ws_factory.setProtocolOptions(failByDrop=False)
        factory: Any = http.HTTPFactory(timeout=_IDLE_SECONDS)
        factory.protocol, factory.server = BoundedChannel, server
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
        twisted_loop.call_soon(asgi.start_background_work)
        twisted_loop.call_soon(background.repeat, 1.5, server.check_timeouts)
        twisted_loop.call_soon(background.repeat, 1, garbage.take_over(server.connections))
        twisted_loop.call_soon(on_ready)

    # Otherwise, setting the system clock back would suspend all of Twisted's timers.
    reactor.seconds = monotonic  # type: ignore[method-assign, misc]
    server = _SteadyServer(
        asgi.application,
        endpoints=["adopted when ready"],
        ready_callable=ready,
        # A silent device is dropped within 25 s. Browsers' own heartbeats come sooner than a ping.
        ping_interval=11,
        ping_timeout=10,
        websocket_timeout=-1,
        # Handshakes queue up when every device reconnects after a restart.
        websocket_handshake_timeout=30,
        websocket_connect_timeout=30,
        application_close_timeout=30,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        server_name="FreeCell",
    )
    server.endpoints = []
    # Import every view now, so that the collector can skip all of it from here on.
    get_resolver().url_patterns  # noqa: B018
    # A move changes threads several times, and can wait this long at each change.
    sys.setswitchinterval(0.001)
    server.run()
