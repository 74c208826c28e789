"""Tells open leaderboard pages that a board has changed."""

import asyncio

from games.players.sockets import Socket
from games.runtime.messaging import pubsub

_readers: set[Socket] = set()
_changed = asyncio.Event()


class BoardsSocket(Socket):
    async def opened(self) -> None:
        _readers.add(self)

    def closed(self) -> None:
        _readers.discard(self)


@pubsub.subscribe("boards")
def _note_change(_: None) -> None:
    _changed.set()


async def tell_readers() -> None:
    if _changed.is_set():
        _changed.clear()
        for reader in list(_readers):
            await reader.send('{"type":"changed"}')
