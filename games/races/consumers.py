"""Pushes a race to everyone who has it open."""

import asyncio

import msgspec
from django.http import HttpRequest

from games.engine.refusal import Refusal
from games.players.sockets import GONE, Socket
from games.races import attendance, standings
from games.races.models import BEFORE_THE_DEAL
from games.runtime import background
from games.runtime.database import pools
from games.runtime.messaging import pubsub

_audiences: dict[str, "Audience"] = {}


class RoomMessage(msgspec.Struct, tag="race"):
    race: standings.Room


class Audience:
    """The sockets on one race in this process. One read serves them all."""

    def __init__(self, race_id: str) -> None:
        self.race_id = race_id
        self.sockets: set[Socket] = set()
        self.shown: standings.Snapshot | None = None
        self.stale = False
        self._wanted = False
        self._lock = asyncio.Lock()

    @property
    def player_ids(self) -> set[int]:
        return {socket.player.pk for socket in self.sockets if socket.player}

    @property
    def is_waiting(self) -> bool:
        return self.shown is None or self.shown.room.status in BEFORE_THE_DEAL

    async def see_off(self, player_id: int) -> None:
        await pools.reads.run(attendance.mark_away, self.race_id, player_id)

    async def refresh(self) -> None:
        """Changes that arrive during a read share the next one."""
        if self._wanted:
            return
        self._wanted = True
        async with self._lock:
            self._wanted = False
            try:
                snapshot = await pools.reads.run(standings.read_snapshot, self.race_id)
            except Refusal:
                for socket in list(self.sockets):
                    await socket.close(GONE)
                return
            # They have come back, or closed another page that had the room open.
            if back := snapshot.away & self.player_ids:
                await pools.reads.run(attendance.mark_present, self.race_id, back)
                pubsub.tell_others("race", self.race_id)
                background.spawn(self.refresh())
            elif self.stale or snapshot != self.shown:
                self.shown, self.stale = snapshot, False
                for socket in list(self.sockets):
                    await _show(socket, snapshot)


class RaceSocket(Socket):
    audience: Audience
    snapshot: standings.Snapshot

    async def admit(self, request: HttpRequest) -> None:
        self.snapshot = await pools.reads.run(standings.read_snapshot, self.route["race_id"])

    async def opened(self) -> None:
        race_id = self.snapshot.room.id
        self.audience = _audiences.setdefault(race_id, Audience(race_id))
        self.audience.sockets.add(self)
        await _show(self, self.snapshot)
        # The next read goes to all, since this socket may now be ahead of the others or behind.
        self.audience.stale = True
        background.spawn(self.audience.refresh())

    def closed(self) -> None:
        audience = self.audience
        audience.sockets.remove(self)
        if self.player and audience.is_waiting and self.player.pk not in audience.player_ids:
            background.spawn(audience.see_off(self.player.pk))
        if not audience.sockets:
            del _audiences[audience.race_id]


async def _show(socket: Socket, snapshot: standings.Snapshot) -> None:
    await socket.send_message(RoomMessage(snapshot.seen_by(socket.player)))


@pubsub.subscribe("race")
def _race_changed(race_id: str) -> None:
    if audience := _audiences.get(race_id):
        background.spawn(audience.refresh())


@pubsub.subscribe("series")
def _series_changed(series: str) -> None:
    """Each race shows its series' score, and whether a rematch is open."""
    for audience in _audiences.values():
        if not audience.shown or audience.shown.series == series:
            background.spawn(audience.refresh())


async def mark_present_and_catch_up() -> None:
    for race_id, audience in list(_audiences.items()):
        if audience.is_waiting:
            await pools.housekeeping.run(attendance.mark_present, race_id, audience.player_ids)
        await audience.refresh()
