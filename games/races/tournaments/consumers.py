"""Tells open tournament pages to read their standings again."""

import time

from games.players.sockets import Socket
from games.runtime.messaging import pubsub

# Each page answers with a request, so a tournament with many open pages tells them less often.
_SECONDS_A_READER = 0.04

_readers: dict[str, set[Socket]] = {}
_changed: set[str] = set()
_quiet_until: dict[str, float] = {}


class TournamentSocket(Socket):
    async def opened(self) -> None:
        _readers.setdefault(self.route["tournament_id"], set()).add(self)

    def closed(self) -> None:
        tournament_id = self.route["tournament_id"]
        readers = _readers.get(tournament_id, set())
        readers.discard(self)
        if not readers:
            _readers.pop(tournament_id, None)
            _quiet_until.pop(tournament_id, None)
            _changed.discard(tournament_id)


@pubsub.subscribe("tournament")
def _note_change(tournament_id: str) -> None:
    if tournament_id in _readers:
        _changed.add(tournament_id)


async def tell_readers() -> None:
    now = time.monotonic()
    for tournament_id in [each for each in _changed if _quiet_until.get(each, 0) <= now]:
        _changed.discard(tournament_id)
        if readers := list(_readers.get(tournament_id, ())):
            _quiet_until[tournament_id] = now + _SECONDS_A_READER * len(readers)
        for reader in readers:
            await reader.send('{"type":"changed"}')
