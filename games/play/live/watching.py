"""Read-only sockets for those who hold a game's share link."""

import asyncio
from collections.abc import Iterable

from channels.db import database_sync_to_async
from django.http import HttpRequest

from games.play import access, guard, sharing, states
from games.play.live import registry
from games.play.live.game import LiveGame
from games.play.models import GameRecord
from games.players.sockets import GONE, Socket
from games.runtime import background
from games.runtime.database import pools
from games.runtime.messaging import pubsub

_SENT_BETWEEN_YIELDS = 4
_REST_SECONDS = 0.1

_galleries: dict[str, "Gallery"] = {}


class Gallery:
    """All of a game's watchers in one seat. They get the latest state, after the player does."""

    visible = False

    def __init__(self, live: LiveGame, key: str) -> None:
        self.live = live
        self.key = key
        self.watchers: set[Socket] = set()
        self._unsent: states.StateMessage | None = None
        self._sending = False

    async def show(self, state: states.State) -> None:
        self._unsent = states.StateMessage(None, state)
        if not self._sending:
            self._sending = True
            background.spawn(self._fan_out())

    async def follow(self, record: GameRecord | None) -> None:
        if not record:
            for watcher in self.watchers:
                background.spawn(watcher.close(GONE))
        elif record.pk != self.live.record.pk:
            live = await registry.settled(record)
            # The last of them may have left meanwhile.
            if self.watchers:
                self.live.seats.remove(self)
                self.live = live
                live.add_seat(self)
                await self.show(live.state)

    async def _fan_out(self) -> None:
        try:
            while message := self._unsent:
                self._unsent = None
                texts: dict[object, str] = {}
                for index, watcher in enumerate(list(self.watchers)):
                    if index % _SENT_BETWEEN_YIELDS == 0:
                        # Sleep for longer than zero, so that the writer's thread gets the GIL too.
                        await asyncio.sleep(0.001)
                    if watcher.encoder not in texts:
                        texts[watcher.encoder] = watcher.encoder.encode(message).decode()
                    await watcher.send(texts[watcher.encoder])
                await asyncio.sleep(_REST_SECONDS)
        finally:
            self._sending = False


class WatchSocket(Socket):
    live: LiveGame
    gallery: Gallery

    async def admit(self, request: HttpRequest) -> None:
        record = await pools.reads.run(access.shared, self.player, self.route["key"])
        if (self.player or record.is_pasted) and not access.is_owner(self.player, record):
            check = database_sync_to_async(guard.before_showing, thread_sensitive=False)
            await check(self.player, record)
        self.live = await registry.settled(record)

    async def opened(self) -> None:
        key = self.route["key"]
        if key not in _galleries:
            _galleries[key] = Gallery(self.live, key)
            self.live.add_seat(_galleries[key])
        self.gallery = _galleries[key]
        self.gallery.watchers.add(self)
        await self.send_message(states.StateMessage(None, self.gallery.live.state))

    def closed(self) -> None:
        gallery = self.gallery
        gallery.watchers.remove(self)
        if not gallery.watchers:
            del _galleries[gallery.key]
            gallery.live.seats.remove(gallery)


@pubsub.subscribe("link")
def _link_changed(key: str) -> None:
    if key in _galleries:
        background.spawn(follow_links([key]))


async def follow_links(only: Iterable[str] = ()) -> None:
    """Takes watchers to the game that their link now shows, or dismisses them if it is revoked."""
    if keys := list(only or _galleries):
        records = await pools.housekeeping.run(sharing.games_shown_by, keys)
        for key in keys:
            if gallery := _galleries.get(key):
                await gallery.follow(records.get(key))
