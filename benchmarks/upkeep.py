"""Looking after a site of a million games: results, players, deals in bulk, and backups."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.db import connection

from benchmarks.bystander import beside_moves
from benchmarks.commands import freecell
from benchmarks.figures import Row, seconds_of, timed
from benchmarks.population import BUSIEST_PLAYER, populate
from benchmarks.requests import fetch, submit
from freecell_site.environment import DATABASE_FILE
from games.scores.models import Result, StruckPlayer
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.server import Server
from tests.harness.services import Postgres

_RESULTS, _PLAYERS, _DEALS = "/admin/scores/result/", "/admin/players/player/", "/admin/deals/deal/"


def measure(quick: bool) -> Iterator[Row]:
    populate()
    with Server() as server:
        server.wait_for_solver()
        admin = Client(server.url, session_for(make_player(is_staff=True, is_superuser=True)))
        yield from _lists(admin)
        yield from _actions(server, admin)
        if connection.vendor == "sqlite":
            yield from _copies(server)


def _lists(admin: Client) -> Iterator[Row]:
    for path in (
        "/admin/",
        _RESULTS,
        f"{_RESULTS}?standing__exact=held",
        f"{_RESULTS}?level__exact=hard",
        f"{_RESULTS}?o=4",
        f"{_RESULTS}?q=player77",
        _PLAYERS,
        f"{_PLAYERS}?q=player77",
    ):
        yield f"Admin `{path}`", timed(partial(fetch, admin, path), 10), "under 200 ms"


def _actions(server: Server, admin: Client) -> Iterator[Row]:
    win = Result.objects.filter(player=BUSIEST_PLAYER).latest("won_at").pk
    judge = partial(submit, admin, _RESULTS, _selected_action=win)
    curate = partial(submit, admin, f"{_DEALS}?q=1-5000", select_across=1, _selected_action=1)

    def undo_strike() -> None:
        strike = StruckPlayer.objects.get().pk
        submit(admin, f"/admin/scores/struckplayer/{strike}/delete/", post="yes")

    for name, work in (
        ("Striking a win of a player with 10,000 games", partial(judge, action="strike_results")),
        ("Striking that player", partial(judge, action="strike_players")),
        ("Undoing that", undo_strike),
        ("Retiring 5,000 deals", partial(curate, action="retire")),
        ("Exporting 32,000 deals", partial(fetch, admin, f"{_DEALS}export/")),
    ):
        yield name, beside_moves(server, work), ""


def _copies(server: Server) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        copy = Path(folder, "backup", DATABASE_FILE)
        figure = beside_moves(server, partial(freecell, f"backup {copy.parent}"))
        yield f"`freecell backup` of {copy.stat().st_size / 1e6:.0f} MB", figure, ""
        move = partial(freecell, f"import_sqlite {copy}", DATABASE_URL=postgres.url)
        yield "`freecell import_sqlite` of that backup", f"{seconds_of(move):.0f} s", ""
