"""A race as its players see it: how many cards each has home, never where the rest lie."""

from datetime import datetime
from typing import NamedTuple

import msgspec
from django.utils import timezone

from games.play.models import Practice
from games.players.models import Player
from games.races import rooms
from games.races.models import Race


class Standing(msgspec.Struct):
    player: str
    cards_home: int
    place: int | None
    status: str
    # Once the game has ended.
    elapsed_ms: int | None
    moves: int | None
    game: str | None
    host: bool
    # Played with an API token.
    bot: bool
    you: bool = False


class Room(msgspec.Struct):
    """`game` is the asker's own, once the race has begun."""

    id: str
    status: str
    difficulty: str
    starts_in_ms: int | None
    game: str | None
    standings: list[Standing]
    rematch: str | None


class Snapshot(NamedTuple):
    """Read once, and shown to each player from their own seat."""

    id: str
    status: str
    level: str
    starts_at: datetime | None
    rematch: str | None
    # A player's id, their game's, and their standing.
    racers: list[tuple[int, str | None, Standing]]

    def seen_by(self, player: Player | None) -> Room:
        own_id = player.pk if player else None
        starts_in = None
        if self.status == Race.Status.COUNTDOWN and self.starts_at:
            starts_in = max(0, round((self.starts_at - timezone.now()).total_seconds() * 1000))
        standings = [
            msgspec.structs.replace(standing, you=True) if player_id == own_id else standing
            for player_id, _, standing in self.racers
        ]
        game = next((game for player_id, game, _ in self.racers if player_id == own_id), None)
        return Room(self.id, self.status, self.level, starts_in, game, standings, self.rematch)


def read_snapshot(race_id: str) -> Snapshot:
    rows = list(
        Race.objects.filter(pk=race_id)
        .order_by("racers__pk")
        .values_list(
            "status", "level", "starts_at", "rematch", "racers__player", "racers__seen_at",
            "racers__player__username", "racers__player__is_guest", "racers__place", "racers__game",
            "racers__game__status", "racers__game__cards_home", "racers__game__elapsed_ms",
            "racers__game__moves", "racers__game__practice",
        )
    )  # fmt: skip
    if not rows:
        raise rooms.not_found()
    status, level, starts_at, rematch = rows[0][:4]
    entries = [row[4:] for row in rows if row[4] is not None]
    host = (
        rooms.host_among([entry[1] for entry in entries]) if status == Race.Status.WAITING else None
    )
    racers: list[tuple[int, str | None, Standing]] = []
    for index, entry in enumerate(entries):
        player_id, _, username, is_guest, place, game = entry[:6]
        game_status, home, elapsed, moves, practice = entry[6:]
        ended = game_status not in (None, "playing")
        standing = Standing(
            player=Player.name_of(username, is_guest=is_guest),
            cards_home=home or 0,
            place=place,
            status=game_status or "waiting",
            elapsed_ms=elapsed if ended else None,
            moves=moves if ended else None,
            game=game if ended else None,
            host=index == host,
            bot=practice == Practice.TOKEN,
        )
        racers.append((player_id, game, standing))
    racers.sort(key=lambda racer: (racer[2].place or rooms.MOST_RACERS + 1, -racer[2].cards_home))
    return Snapshot(race_id, status, level, starts_at, rematch, racers)
