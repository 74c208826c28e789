"""The 32,000, for players with 10,000 and 32,000 games."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db import connection
from django.utils import timezone

from benchmarks.figures import Row, timed
from benchmarks.requests import fetch
from freecell_site.upkeep.preparation import prepare_database
from games.deals.models import Deal
from games.play.models import GameRecord, Study
from games.players.models import Player
from games.runtime.database.sql import execute
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.server import Server

_PAR = 33


def measure(quick: bool) -> Iterator[Row]:
    prepare_database()
    Deal.objects.filter(par__isnull=False).update(par=_PAR, proved=True)
    players = {count: _player_with(count) for count in (10_000, 32_000)}
    if connection.vendor == "postgresql":
        execute("VACUUM ANALYZE", [])
    with Server() as server:
        server.wait_for_solver()
        for count, player in players.items():
            client = Client(server.url, session_for(player))
            for name, path in (
                ("REST progress", "me/deals/"),
                ("REST best on a deal", "me/deals/617/"),
                ("REST history of a deal", "me/games/?deal=617"),
                ("Map page", "/deals/"),
                ("Home page", "/home/"),
            ):
                yield f"{name}, {count:,} games", timed(partial(fetch, client, path)), ""


def _player_with(count: int) -> Player:
    """They have played the deals in order, lost every tenth, and studied each of those.

    They won one in twenty in par.
    """
    player, now = make_player(), timezone.now()
    GameRecord.objects.bulk_create(
        GameRecord(
            player=player,
            deal_id=number,
            opened_as="chosen",
            practice="chosen",
            status="won" if number % 10 else "lost",
            par=_PAR,
            moves=_PAR + (number - 1) % 20,
            started_at=now - timedelta(minutes=count - number),
            moved_at=now,
            ended_at=now,
        )
        for number in range(1, count + 1)
    )
    Study.objects.bulk_create(Study(player=player, deal_number=n) for n in range(10, count, 10))
    return player
