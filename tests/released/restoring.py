"""Serves what a release stored, with today's code.

The scripts in `makers/` made the files in `data/`. Never edit those: write a migration.
"""

import json
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psycopg
from django.conf import settings

from games.deals.catalogue import shipped_pars
from games.deals.models import Deal, cells_at
from tests.deals.fixtures import line_wins_in_par
from tests.deployment.hosts import Host, new_database, query
from tests.harness.client import Client
from tests.harness.waiting import eventually

DATA = Path(__file__).with_name("data")
# Sessions expire and idle guests are deleted, so these players visited just now.
RECENT_VISITS = """
UPDATE django_session SET expire_date = '9000-01-01 00:00:00';
UPDATE players_player SET last_login = CURRENT_TIMESTAMP WHERE is_guest;
"""
# A better par rescores old wins. The test of cfe45e0's moves boards covers this field.
RESCORED = {"over_par"}


@contextmanager
def upgraded(name, folder, changes="", **environment):
    """The site in `data/NAME/`, with each of its files as attributes, on a running server.

    `changes` is SQL to run before the upgrade.
    """
    data = DATA / name
    site = SimpleNamespace(**json.loads((data / "site.json").read_text()))
    for path in data.glob("*.jsonl"):
        setattr(site, path.stem, [json.loads(line) for line in path.read_text().splitlines()])
    (folder / "secret_key").write_text(site.secret_key)
    restore = restore_postgresql if data.name == "postgresql" else restore_sqlite
    url, site.query = restore((data / "dump.sql").read_text(), RECENT_VISITS + changes, folder)
    with (
        Host(folder, DATABASE_URL=url, **environment).server() as site.server,
        ExitStack() as stack,
    ):

        def client(session=None, token=None):
            return stack.enter_context(closing(Client(site.server.url, session, token)))

        site.client = client
        site.clients = {player: client(key) for player, key in site.sessions.items()}
        yield site


def restore_sqlite(dump, changes, folder):
    """Returns the DATABASE_URL, and a function that queries the database."""
    path = folder / "freecell.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump + changes)
    return "", partial(query_sqlite, path)


def restore_postgresql(dump, changes, _folder):
    url = new_database(settings.TEST_SERVICES[0])
    with psycopg.connect(url) as database:
        database.execute(f"{dump} SET search_path = public; {changes}")
    return url, partial(query, url)


def query_sqlite(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def recorded_part(answer, recorded):
    """Today's answer, without the fields that were added since."""
    if isinstance(answer, dict) and isinstance(recorded, dict):
        # The same moves are legal, but a click may now prefer the other of two parents.
        for card, piles in recorded.get("legal", {}).items():
            if sorted(piles) == sorted(answer["legal"].get(card, [])):
                answer["legal"][card] = piles
        return {
            key: recorded[key] if key in RESCORED else recorded_part(value, recorded[key])
            for key, value in answer.items()
            if key in recorded
        }
    if isinstance(answer, list) and isinstance(recorded, list) and len(answer) == len(recorded):
        return list(map(recorded_part, answer, recorded))
    return answer


def recorded_answer(site, name, path):
    return next(answer for *asked, answer in site.answers if asked == [name, path])


def check_pars(site):
    """Shipped deals are corrected at the start, and an admin's own by a periodic task."""
    eventually(lambda: not site.query("SELECT 1 FROM scores_stalepar"), seconds=60)
    fields = ("number", "layout", "level", "shipped", "par", "proved", "par_line")
    rows = site.query(f"SELECT {','.join(fields)} FROM deals_deal WHERE par IS NOT NULL")
    deals = [Deal(**dict(zip(fields, row, strict=True))) for row in rows]
    shipped = {deal.pk: (deal.par, deal.proved, deal.par_line) for deal in deals if deal.shipped}
    assert shipped == shipped_pars({deal.pk: deal.cells for deal in deals})
    assert all(line_wins_in_par(deal) for deal in deals if not deal.shipped)
    games = site.query(
        "SELECT game.par, deal.par, game.moves - result.over_par, game.cells, deal.level"
        " FROM play_gamerecord game JOIN deals_deal deal ON deal_id = number"
        " LEFT JOIN scores_result result ON game_id = game.id WHERE game.par IS NOT NULL"
    )
    assert games
    for copied, par, scored_against, cells, level in games:
        assert cells != cells_at(level) or copied == par == (scored_against or par)
