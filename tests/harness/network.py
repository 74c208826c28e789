"""A slow or broken network between a client and a server, both on loopback."""

import asyncio
import threading
from contextlib import suppress
from typing import Self

from tests.harness.services import free_port


class Network:
    def __init__(self, server_port: int, round_trip_ms: float = 0) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.round_trip_ms = round_trip_ms
        self.refusing = False
        self.bytes_received = 0
        # Like a laptop with its lid shut: nothing passes, and nobody is told.
        self.silent = False
        self._server_port = server_port
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()

    def cut(self) -> None:
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def fail(self) -> None:
        self.refusing = True
        self.cut()

    def mend(self) -> None:
        self.refusing = False

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        starting = asyncio.start_server(self._join, "127.0.0.1", self.port)
        self._listener = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if not self.refusing:
                far_reader, far_writer = await asyncio.open_connection(
                    "127.0.0.1", self._server_port
                )
                await asyncio.gather(
                    self._carry(reader, far_writer),
                    self._carry(far_reader, writer, from_server=True),
                )
        writer.close()

    async def _carry(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        *,
        from_server: bool = False,
    ) -> None:
        self._writers.add(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                self.bytes_received += len(data) * from_server
                if not self.silent:
                    self._loop.call_later(self.round_trip_ms / 2000, writer.write, data)
        await asyncio.sleep(self.round_trip_ms / 2000 + 0.01)
        if not self.silent:
            self._writers.discard(writer)
            writer.close()
