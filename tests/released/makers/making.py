"""What the makers share. Each fills a folder of `data/` by playing on a real server of a release.

They import that release's test harness, so they run against a copy of it:

    mkdir /tmp/release && git archive 530bd53 | tar -x -C /tmp/release
    export PYTHONPATH=/tmp/release
    uv run --project /tmp/release python tests/released/makers/site_530bd53.py sqlite

and again with `postgresql`. Deals are drawn at random, so each run gives different data.
"""

import json
import os
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tests.deployment.hosts import PASSWORD, Host, query, run
from tests.harness.lines import play, winning_line
from tests.harness.services import Postgres, find_program

DATA = Path(__file__).parents[1] / "data"
SECRET_KEY = "a key for test data, which guards nothing"
# The first start adds the shipped deals that are missing.
DROP_UNUSED_DEALS = """
DELETE FROM deals_deal WHERE shipped AND number NOT IN (SELECT deal_id FROM play_gamerecord)
"""


@contextmanager
def new_host(vendor):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "secret_key").write_text(SECRET_KEY)
        # The harness expects this of a test process.
        os.environ["FREECELL_DATA_DIR"] = str(folder)
        url = stack.enter_context(Postgres()).url if vendor == "postgresql" else ""
        yield Host(folder, DATABASE_URL=url, PYTHONPATH="")


def sign_in(client, username):
    assert client.submit("/accounts/login/", login=username, password=PASSWORD).status_code == 302


def make_admin(host, client):
    host.run("createsuperuser", "--noinput", "--username", "admin", "--email", "a@example.org",
             DJANGO_SUPERUSER_PASSWORD=PASSWORD)  # fmt: skip
    sign_in(client, "admin")


def win(client, game, seconds_a_move=0.2):
    with client.sit(game) as socket:
        for move in winning_line(socket.state):
            time.sleep(seconds_a_move)
            play(socket, [move])
        assert socket.state["status"] == "won"
    return game["id"]


def begin(client, game, moves, *commands):
    """Some moves of a winning line, and then these commands."""
    with client.sit(game) as socket:
        play(socket, winning_line(socket.state)[:moves])
        for kind in commands:
            socket.do(kind)
    return game["id"]


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(DROP_UNUSED_DEALS)
        return "\n".join(database.iterdump())


def dump_postgresql(url):
    query(url, DROP_UNUSED_DEALS)
    text = run(find_program("pg_dump"), "--no-owner", "--rows-per-insert=1000", url)
    # Comments, and commands for psql.
    return "\n".join(line for line in text.splitlines() if line and line[0] not in "-\\")


def dump_of(host):
    url = host.environment["DATABASE_URL"]
    return dump_postgresql(url) if url else dump_sqlite(host.data / "freecell.sqlite3")


def save(name, dump, site, **tables):
    target = DATA / name
    target.mkdir(parents=True, exist_ok=True)
    (target / "dump.sql").write_text(dump + "\n")
    (target / "site.json").write_text(json.dumps(site, indent=2) + "\n")
    for table, rows in tables.items():
        lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in rows]
        (target / f"{table}.jsonl").write_text("".join(lines))
