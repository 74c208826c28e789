"""What a WebSocket writes to, in place of its Twisted transport."""

from typing import Any

_MOST_UNSENT_BYTES = 1024 * 1024


class Outlet:
    """Sends at once when nothing is waiting, and drops a client that has stopped reading.

    The transport itself would first ask the loop whether the socket has room, for every message.
    """

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        # Bytes left to the transport since its buffer was last empty.
        self._unsent = 0
        # The HTTP channel that read the handshake.
        transport.unregisterProducer()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        transport = self._transport
        if not transport.connected:
            return
        if not self._unsent:
            sent = transport.writeSomeData(data)
            if sent == len(data):
                return
            # Anything but a count is a lost connection, which the transport will find for itself.
            data = data[sent:] if isinstance(sent, int) else data
            transport.registerProducer(self, streaming=False)
        self._unsent += len(data)
        if self._unsent > _MOST_UNSENT_BYTES:
            transport.abortConnection()
        else:
            transport.write(data)

    def resumeProducing(self) -> None:
        """Called as this registers, and when the transport's buffer is empty."""
        if self._unsent:
            self._unsent = 0
            self._transport.unregisterProducer()

    def stopProducing(self) -> None:
        pass
