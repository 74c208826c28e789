"""Daphne, with bounds on what one client can make it hold."""

import gc
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop  # isort: skip (it installs the reactor)
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

LARGEST_FRAME = 128 * 1024
LARGEST_UPLOAD = 32 * 1024 * 1024
_MOST_WAITING_MESSAGES = 32
_MOST_UNSENT_BYTES = 1024 * 1024


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that is ahead, and drops one that has stopped reading."""

    _holding_back = False
    # Bytes sent since the transport's buffer filled. None while it has room.
    _unsent: int | None = None

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        pass

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > _MOST_WAITING_MESSAGES and not self._holding_back:
            self._holding_back = True
            self.transport.pauseProducing()

    def serverSend(self, content: str, binary: bool = False) -> None:
        # Autobahn raises on a closing socket, which would fail another device's move.
        if self.state != self.STATE_OPEN:
            return
        if self._unsent is not None:
            self._unsent += len(content)
            if self._unsent > _MOST_UNSENT_BYTES:
                self.dropConnection(abort=True)
                return
        super().serverSend(content, binary)
        # Every message is answered, so this is where the queue is seen to drain.
        if self._holding_back and self.application_queue.empty():
            self._holding_back = False
            self.transport.resumeProducing()

    def check_timeouts(self) -> None:
        # A second ping would replace the first, whose answer would then not count.
        if self.autoPingPending is None:
            super().check_timeouts()


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    """Twisted spools a whole body to disk before the application hears of it."""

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


class _BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _BoundedRequest
        return protocol


def run(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve on a bound socket until a signal arrives."""
    from django.urls import get_resolver

    from freecell_site import asgi

    def ready() -> None:
        server.ws_factory.protocol = _BoundedSocket
        server.ws_factory.setProtocolOptions(failByDrop=False)
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), listener.family, _BoundedFactory(server))
        twisted_loop.call_soon(asgi.start_background_work)
        twisted_loop.call_soon(on_ready)

    server = Server(
        asgi.application,
        endpoints=["adopted when ready"],
        ready_callable=ready,
        # A silent device is dropped within 25 s. Browsers' own heartbeats come sooner than a ping.
        ping_interval=11,
        ping_timeout=10,
        websocket_timeout=-1,
        # Long enough to wait one's turn when every device returns after a restart.
        websocket_handshake_timeout=30,
        websocket_connect_timeout=30,
        application_close_timeout=30,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        server_name="FreeCell",
    )
    server.endpoints = []
    # Load every view now, and keep the collector from walking all of it again.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    server.run()
