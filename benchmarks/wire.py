"""A WebSocket client so small that the load it makes is not itself the bottleneck."""

import asyncio
from ipaddress import ip_network
from typing import cast

_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    "X-Forwarded-For: {address}\r\nCookie: sessionid={session}\r\n\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# As a proxy would name each visitor, for the limits on one address.
_HOMES = ip_network("10.0.0.0/8").hosts()


class Wire(asyncio.Protocol):
    """Subclasses hear each message, and `ready` resolves with the first."""

    transport: asyncio.Transport | None = None
    ready: asyncio.Future[None]

    def heard(self, message: bytes) -> None:
        pass

    async def open(self, port: int, path: str, session: str = "") -> None:
        loop = asyncio.get_running_loop()
        self._buffer, self._upgraded, self.ready = b"", False, loop.create_future()
        transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        handshake = _HANDSHAKE.format(path=path, port=port, session=session, address=next(_HOMES))
        transport.write(handshake.encode())
        await self.ready

    def send(self, payload: bytes, kind: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if self.transport and self._upgraded:
            # A mask of zeros leaves the payload as it is.
            self.transport.write(bytes([kind]) + length + b"\0\0\0\0" + payload)

    def close(self) -> None:
        if self.transport:
            self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.transport = None
        if not self.ready.done():
            self.ready.set_exception(ConnectionError("The socket closed before its first message."))

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(data) >= 2:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            kind, payload, data = data[0], data[start : start + size], data[start + size :]
            if kind == _PING:
                self.send(payload, _PONG)
            elif kind == _TEXT:
                self.heard(payload)
                if not self.ready.done():
                    self.ready.set_result(None)
        self._buffer = data
