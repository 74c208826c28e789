"""A tournament as anyone may see it. A deal and its games open to those who have finished it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q

from games.engine.phrases import phrase
from games.players.models import Player
from games.races import nicknames
from games.races.tournaments.models import Entry, Tournament
from games.scores import contests

PAGE_SIZE = 50


class Cell(msgspec.Struct, gc=False):
    """One deal: playing, won, lost or struck. `practice` is why it was not ranked, if so."""

    status: str
    elapsed_ms: int | None = None
    game: str | None = None
    practice: str | None = None


class Place(msgspec.Struct):
    """`elapsed_ms` is the time over its `wins`."""

    id: int
    rank: int
    player: str
    guest: bool
    wins: int
    elapsed_ms: int
    deals: list[Cell]
    you: bool


class TournamentPage(msgspec.Struct):
    """`next_deal` counts from 1, and is null if the asker can play no more.

    `numbers` are of the first deals, as far as they are open to the asker.
    """

    id: str
    name: str
    difficulty: str
    deals: int
    starts_at: datetime
    ends_at: datetime
    status: str
    listed: bool
    players: int
    standings: list[Place]
    page: int
    has_next: bool
    me: Place | None
    next_deal: int | None
    removed: bool
    numbers: list[int]


class Scored(NamedTuple):
    id: int
    score: contests.Score

    @property
    def wins(self) -> int:
        return self.score.wins


def ranked_entries(tournament: Tournament) -> list[tuple[int, Scored]]:
    is_listed = Q(player__deleted_at=None, player__is_active=True, player__struck=None)
    has_left = Q(player=None) | Q(player__deleted_at__isnull=False)
    entries = tournament.entries.filter(
        is_listed | has_left if tournament.status == "finished" else is_listed, removed=False
    )
    rows = entries.order_by("pk").values_list("pk", "wins", "elapsed_ms")
    scored = [Scored(pk, contests.Score(wins, elapsed_ms)) for pk, wins, elapsed_ms in rows]
    return contests.ranked(scored, lambda entry: entry.score)


def read_page(tournament: Tournament, page: int, viewer: Player | None) -> TournamentPage:
    status, order = tournament.status, ranked_entries(tournament)
    own = tournament.entries.filter(player=viewer).first() if viewer else None
    finished = len(own.results) if own else 0
    opened = finished if status in ("running", "upcoming") else tournament.deals
    on_page = order[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    own_row = [row for row in order if own and row[1].id == own.pk]
    found = {place.id: place for place in places(on_page + own_row, opened, own)}
    is_removed = bool(own and own.removed)
    can_play = status == "running" and finished < tournament.deals and not is_removed
    rounds = tournament.rounds.filter(number__lte=opened).order_by("number")
    return TournamentPage(
        id=tournament.pk,
        name=tournament.title,
        difficulty=tournament.level,
        deals=tournament.deals,
        starts_at=tournament.starts_at,
        ends_at=tournament.ends_at,
        status=status,
        listed=tournament.listed,
        players=len(order),
        standings=[found[entry.id] for _, entry in on_page],
        page=page,
        has_next=len(order) > page * PAGE_SIZE,
        me=found.get(own.pk) if own else None,
        next_deal=finished + 1 if can_play else None,
        removed=is_removed,
        numbers=list(rounds.values_list("deal", flat=True)) if opened else [],
    )


def places(order: list[tuple[int, Scored]], opened: int, own: Entry | None) -> Iterator[Place]:
    """Only the first `opened` deals name their games."""
    rows = Entry.objects.filter(pk__in=[entry.id for _, entry in order]).values_list(
        "pk", "game", "results", "player__username", "player__is_guest", "player__deleted_at",
        "player__nickname__text", named=True,
    )  # fmt: skip
    details = {row.pk: row for row in rows}
    for rank, entry in order:
        row = details[entry.id]
        cells = msgspec.convert(row.results, list[Cell]) + [Cell("playing")] * bool(row.game)
        has_left = not row.player__username or row.player__deleted_at
        for cell in cells[0 if has_left else opened :]:
            cell.game = None
        name = phrase("A former player") if has_left else _name_in(row)
        is_own = bool(own and own.pk == entry.id)
        yield Place(entry.id, rank, name, bool(row.player__is_guest), *entry.score, cells, is_own)


def _name_in(row: Any) -> str:
    if row.player__nickname__text:
        return nicknames.marked(row.player__nickname__text)
    return Player.name_of(row.player__username, is_guest=row.player__is_guest)
