"""Daphne, with bounds on what one client can make it hold."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop  # isort: skip (it installs the reactor)
from autobahn.twisted import websocket as autobahn_twisted
from autobahn.websocket import protocol as autobahn
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from games.runtime import background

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

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        # Twisted would first ask the loop whether it may write, which costs more than writing.
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *args, **kwargs)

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


class _SteadyServer(Server):  # type: ignore[misc]
    def timeout_checker(self) -> None:
        """`check_timeouts` does this, as a chore."""

    def application_checker(self) -> None:
        """It clears up after finished connections by walking all, so a crowd makes it rarer."""
        twisted_loop.call_later(len(self.connections) / 500, super().application_checker)

    async def check_timeouts(self) -> None:
        """A few at a time: in one go, a crowd would hold up every move, and be pinged at once."""
        for index, protocol in enumerate(list(self.connections)):
            if index % 100 == 0:
                await asyncio.sleep(0.005)
            if protocol in self.connections:
                protocol.check_timeouts()
        _pace_collector(len(self.connections))


def _pace_collector(connections: int) -> None:
    """Young collections stay brief. A full one walks every socket, so a crowd makes it rarer."""
    gc.set_threshold(700, 0, 50 + connections // 2)


def _quieten_autobahn() -> None:
    """It formats and colours debug lines for every frame, though none is logged."""
    for module in (autobahn, autobahn_twisted):
        for formatter in {"hltype", "hlval", "pformat"} & vars(module).keys():
            setattr(module, formatter, lambda *_, **__: "")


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
        twisted_loop.call_soon(background.repeat, 1.5, server.check_timeouts)
        twisted_loop.call_soon(on_ready)

    server = _SteadyServer(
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
    _quieten_autobahn()
    # Load every view now, and keep the collector from walking all of it again.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    # A move changes threads several times, and would wait this long for each busy one.
    sys.setswitchinterval(0.001)
    server.run()
