"""Pushes a race to everyone who has it open."""

import asyncio

import msgspec
from django.http import HttpRequest

from games.engine.refusal import Refusal
from games.players.sockets import GONE, Socket
from games.races import rooms, standings
from games.runtime import background, lanes, news

_audiences: dict[str, "Audience"] = {}


class RoomMessage(msgspec.Struct, tag="race"):
    race: standings.Room


class Audience:
    """The sockets on one race in this process. One read serves them all."""

    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        self.sockets: set[Socket] = set()
        self.shown: standings.Snapshot | None = None
        self._wanted = False
        self._lock = asyncio.Lock()

    async def refresh(self) -> None:
        """Changes that arrive during a read share the next one."""
        if self._wanted:
            return
        self._wanted = True
        async with self._lock:
            self._wanted = False
            try:
                snapshot = await lanes.reads.run(standings.read_snapshot, self.race_id)
            except Refusal:
                for socket in list(self.sockets):
                    await socket.close(GONE)
                return
            if snapshot != self.shown:
                self.shown = snapshot
                for socket in list(self.sockets):
                    await _show(socket, snapshot)


class RaceSocket(Socket):
    audience: Audience
    snapshot: standings.Snapshot

    async def admit(self, request: HttpRequest) -> None:
        self.snapshot = await lanes.reads.run(standings.read_snapshot, self.route["race_id"])

    async def opened(self) -> None:
        race_id = self.snapshot.id
        self.audience = _audiences.setdefault(race_id, Audience(race_id))
        self.audience.sockets.add(self)
        await _show(self, self.audience.shown or self.snapshot)
        background.spawn(self.audience.refresh())

    def closed(self) -> None:
        self.audience.sockets.remove(self)
        if not self.audience.sockets:
            del _audiences[self.audience.race_id]


async def _show(socket: Socket, snapshot: standings.Snapshot) -> None:
    await socket.send(msgspec.json.encode(RoomMessage(snapshot.seen_by(socket.player))).decode())


@news.on("race")
def _race_changed(race_id: str) -> None:
    if audience := _audiences.get(race_id):
        background.spawn(audience.refresh())


async def mark_present_and_catch_up() -> None:
    for race_id, audience in list(_audiences.items()):
        if audience.shown and audience.shown.status == "waiting":
            present = [socket.player.pk for socket in audience.sockets if socket.player]
            await lanes.housekeeping.run(rooms.mark_present, race_id, present)
        await audience.refresh()
