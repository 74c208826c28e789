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

from freecell_site.serving import garbage
from games.runtime import background

LARGEST_FRAME = 128 * 1024
LARGEST_UPLOAD = 32 * 1024 * 1024
_MOST_WAITING_MESSAGES = 32
_MOST_UNSENT_BYTES = 1024 * 1024
_SLOWEST_BYTES_A_SECOND = 500
_MOST_SECONDS_BEHIND = 30
# Longer than Caddy and nginx keep an idle connection, so that they never reuse one as it closes.
_IDLE_SECONDS = 130


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that sends too fast, and drops one that has stopped reading."""

    _reading_paused = False
    # Bytes written since the transport's buffer filled. None while it has room.
    _unsent: int | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        # This replaces the HTTP channel that read the handshake.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Every frame passes here, including Autobahn's own answers to pings."""
        if self._unsent is not None:
            self._unsent += len(data)
            if self._unsent > _MOST_UNSENT_BYTES:
                self.transport.abortConnection()
                return
        super().sendData(data, *args, **kwargs)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > _MOST_WAITING_MESSAGES and not self._reading_paused:
            self._reading_paused = True
            self.transport.pauseProducing()

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        # sendMessage would hold our own messages to the size limit that is meant for clients.
        self.sendPreparedMessage(self.factory.prepareMessage(content.encode()))
        # Every message gets a reply, so an emptied queue is always noticed here.
        if self._reading_paused and self.application_queue.empty():
            self._reading_paused = False
            self.transport.resumeProducing()

    def check_timeouts(self) -> None:
        # Daphne times pings by the system clock, which may have been set back.
        self.last_ping: float = min(self.last_ping, time())
        # A second ping would replace the first, and the answer to the first would be ignored.
        if self.autoPingPending is None:
            super().check_timeouts()


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body early. Twisted writes all of it to disk before Django is called."""

    _received = 0

    def __init__(self, *args: Any) -> None:
        # Twisted would parse a whole form on the loop, and Django parses it again in any case.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # A handshake's body would reach the socket as frames, all at once.
        is_handshake = "websocket" in str(self.requestHeaders.getRawHeaders("Upgrade")).lower()
        self._most = 0 if is_handshake else LARGEST_UPLOAD
        if length and length > self._most:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._most:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def handle_exception(self, exception: Exception) -> None:
        """An error that escaped from here would stop Daphne clearing up connections, for good."""
        try:
            super().handle_exception(exception)
        except Exception:
            self.transport.abortConnection()

    def _refuse(self) -> None:
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
        self.channel.loseConnection()


class BoundedChannel(http.HTTPChannel):
    """Drops a client that trickles a request in. Twisted restarts its own timeout at each byte."""

    requestFactory: Any = _BoundedRequest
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
        # A body is handed to Django in pieces, on the loop. Larger ones make that shorter.
        request_buffer_size=64 * 1024,
        server_name="FreeCell",
    )
    server.endpoints = []
    # Import every view now, so that the collector can skip all of it from here on.
    get_resolver().url_patterns  # noqa: B018
    # A move changes threads several times, and can wait this long at each change.
    sys.setswitchinterval(0.001)
    server.run()
