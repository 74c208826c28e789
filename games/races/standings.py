"""A race as its players see it: how many cards each has home, never where the rest lie."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.db.models import FilteredRelation, Q
from django.utils import timezone

from games.play.models import Practice
from games.players.models import Player
from games.races import attendance, ghosts, head_starts, locking, nicknames, progress
from games.races.models import BEFORE_THE_DEAL, CHALLENGE, Race, Racer
from games.scores.contests import Score, ranked


class Standing(msgspec.Struct):
    """`player` is the name to show. A guest's `nickname` is in it, marked as a guest's."""

    id: int
    player: str
    nickname: str | None
    guest: bool
    cards_home: int
    place: int | None
    status: str
    gave_up: bool
    # Once the game has ended.
    elapsed_ms: int | None
    moves: int | None
    game: str | None
    # Played with an API token.
    bot: bool
    # Saw the deal elsewhere before finishing. For the time to beat: it was set in practice.
    head_start: bool
    away: bool
    # An earlier win, whose player is not here.
    ghost: bool
    # For that or the time to beat, while the asker plays: times, and the cards home from each.
    progress: tuple[tuple[int, int], ...] | None = None
    host: bool = False
    # Races won in this series.
    wins: int = 0
    you: bool = False


class Room(msgspec.Struct):
    """`game` is the asker's own, once begun. `rematch` is a room that can still be joined."""

    id: str
    status: str
    difficulty: str | None
    starts_in_ms: int | None
    # At the latest, from the countdown until the race is over.
    ends_in_ms: int | None
    listed: bool
    game: str | None
    standings: list[Standing]
    rematch: str | None
    # Counted from 1, through the rematches.
    round: int
    # How many the places are out of. It counts a racer who has since deleted their account.
    racers: int
    # Whether the one player who is here could race a ghost.
    offers_ghost: bool


class Entrant(NamedTuple):
    player_id: int
    game: str | None
    seen_at: datetime
    standing: Standing


class Snapshot(NamedTuple):
    """A room that is read once, and then adapted for each viewer."""

    room: Room
    series: str
    starts_at: datetime | None
    # For each of the room's standings: its player, and their game.
    owners: list[tuple[int, str | None]]

    @property
    def away(self) -> set[int]:
        pairs = zip(self.owners, self.room.standings, strict=True)
        return {player_id for (player_id, _), standing in pairs if standing.away}

    def seen_by(self, player: Player | None) -> Room:
        standings, game, finished = list(self.room.standings), None, False
        for index, (player_id, game_id) in enumerate(self.owners):
            if player and player_id == player.pk and not standings[index].ghost:
                standings[index] = msgspec.structs.replace(standings[index], you=True)
                game, finished = game_id, bool(standings[index].game)
        if self.room.status in CHALLENGE and not finished:
            # The time to beat may be a ranked win, whose replay is open to anyone with its ID.
            standings = [msgspec.structs.replace(standing, game=None) for standing in standings]
        if finished or not game:
            standings = [msgspec.structs.replace(each, progress=None) for each in standings]
        starts_in = ends_in = None
        if self.room.status in (Race.Status.COUNTDOWN, Race.Status.RUNNING) and self.starts_at:
            to_start = round((self.starts_at - timezone.now()).total_seconds() * 1000)
            starts_in = max(0, to_start) if self.room.status == Race.Status.COUNTDOWN else None
            ends_in = max(0, to_start + settings.TIME_LIMIT_SECONDS * 1000)
        return msgspec.structs.replace(
            self.room, starts_in_ms=starts_in, ends_in_ms=ends_in, game=game, standings=standings
        )


def read_snapshot(race_id: str) -> Snapshot:
    series = Race.objects.filter(pk=race_id).values("series")
    won = Q(racers__place=1, racers__is_ghost=False)
    races: list[Any] = list(
        Race.objects.filter(series__in=series)
        .annotate(first=FilteredRelation("racers", condition=won))
        .order_by("pk")
        .values_list(
            "pk", "series", "status", "level", "starts_at", "starters", "first__player",
            "listed", named=True,
        )
    )  # fmt: skip
    race = next((race for race in races if race.pk == race_id), None)
    if not race:
        raise locking.not_found()
    entrants = read_entrants([race_id])[race_id]
    # The win to beat goes when its player is deleted.
    sender_gone = race.status == Race.Status.OPEN and not any(e.standing.host for e in entrants)
    wins = Counter(other.first__player for other in races)
    for entrant in entrants:
        entrant.standing.wins = wins[entrant.player_id]
    if race.status == Race.Status.WAITING and entrants:
        host = attendance.host_among([entrant.seen_at for entrant in entrants])
        entrants[host].standing.host = True
    _add_progress(entrants)
    here = [entrant.player_id for entrant in entrants if not entrant.standing.away]
    is_alone = race.status == Race.Status.WAITING and len(here) == 1
    others = [other for other in races if other is not race]
    began = race.starts_at or timezone.now()
    room = Room(
        id=race_id,
        status=Race.Status.CLOSED if sender_gone else race.status,
        difficulty=race.level or None,
        starts_in_ms=None,
        ends_in_ms=None,
        listed=race.listed,
        game=None,
        standings=[entrant.standing for entrant in entrants],
        rematch=next((other.pk for other in others if other.status == Race.Status.WAITING), None),
        round=1 + sum(1 for other in others if other.starts_at and other.starts_at < began),
        racers=race.starters or len(entrants),
        offers_ghost=is_alone and ghosts.is_on_offer(here[0], race.level),
    )
    owners = [(entrant.player_id, entrant.game) for entrant in entrants]
    return Snapshot(room, race.series, race.starts_at, owners)


def _add_progress(entrants: list[Entrant]) -> None:
    if any(entrant.standing.status == "playing" for entrant in entrants):
        for _, game, _, standing in entrants:
            if game and (standing.ghost or standing.host):
                standing.progress = progress.of_win(game)


def read_entrants(race_ids: Iterable[str]) -> defaultdict[str, list[Entrant]]:
    """Each race's players, the leader first. Before the deal, that is in order of arrival."""
    rows = (
        Racer.objects.filter(race__in=race_ids)
        .order_by("pk")
        .values_list(
            "pk", "race", "player", "game", "place", "seen_at", "by_token", "race__status",
            "race__to_beat", "player__username", "player__is_guest", "player__nickname__text",
            "game__status", "game__cards_home", "game__elapsed_ms", "game__time_limit_ms",
            "game__moves", "game__practice", "is_ghost", named=True,
        )
    )  # fmt: skip
    challenges = {row.race for row in rows if row.race__status in CHALLENGE}
    looked = head_starts.looked_elsewhere(challenges) if challenges else set()
    races = defaultdict(list)
    for row in rows:
        standing = _standing_of(row, looked_elsewhere=row.pk in looked)
        races[row.race].append(Entrant(row.player, row.game, row.seen_at, standing))
    for race_id, entrants in races.items():
        if race_id in challenges:
            _place_by_time([entrant.standing for entrant in entrants])
        entrants.sort(key=lambda entrant: _order(entrant.standing))
    return races


def _order(standing: Standing) -> tuple[bool, int, bool, int]:
    return not standing.place, standing.place or 0, standing.gave_up, -standing.cards_home


def _place_by_time(standings: list[Standing]) -> None:
    winners = [standing for standing in standings if standing.status == "won"]
    winners.sort(key=lambda standing: standing.moves or 0)
    for place, standing in ranked(winners, lambda winner: Score(1, winner.elapsed_ms or 0)):
        standing.place = place


def _standing_of(row: Any, *, looked_elsewhere: bool) -> Standing:
    status, nickname = row.game__status or "waiting", row.player__nickname__text
    ended = status not in ("waiting", "playing")
    name = Player.name_of(row.player__username, is_guest=row.player__is_guest)
    out_of_time = row.game__time_limit_ms and row.game__elapsed_ms >= row.game__time_limit_ms
    is_waiting = row.race__status in BEFORE_THE_DEAL
    is_to_beat = bool(row.game) and row.game == row.race__to_beat
    # A ghost's replay is open to anyone with its ID.
    is_open = ended and not (row.is_ghost and row.race__status == Race.Status.RUNNING)
    reasons = head_starts.IN_TIME_TO_BEAT if is_to_beat else head_starts.IN_A_TRY
    return Standing(
        id=row.pk,
        player=nicknames.marked(nickname) if nickname else name,
        nickname=nickname,
        guest=row.player__is_guest,
        cards_home=row.game__cards_home or 0,
        place=row.place,
        status=status,
        gave_up=status == "lost" and not out_of_time,
        elapsed_ms=row.game__elapsed_ms if ended else None,
        moves=row.game__moves if is_open else None,
        game=row.game if is_open else None,
        bot=row.game__practice == Practice.TOKEN,
        head_start=looked_elsewhere or row.game__practice in reasons,
        away=is_waiting and attendance.is_away(row.seen_at, by_token=row.by_token),
        ghost=row.is_ghost,
        host=is_to_beat,
    )
