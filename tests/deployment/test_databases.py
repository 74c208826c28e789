"""PgBouncer, copies of a site, and databases that this release must not serve."""

import sqlite3
from urllib.parse import quote

import pytest
import redis
from django.core.management import CommandError
from django.db import connection

from freecell_site.upkeep.preparation import migrated_database
from tests.deployment.hosts import Host, new_database, play_a_move, query, session_of, sign_up
from tests.harness.processes import descendants, have_ended
from tests.harness.proxies import pgbouncer
from tests.harness.services import Redis
from tests.harness.waiting import eventually

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('play', '9999', '2030-01-01')"


@pytest.mark.long
def test_it_starts_twice_through_pgbouncer_and_stops_when_outdated(
    host, spare_postgres, spare_redis, visit
):
    direct = new_database(spare_postgres)
    name = direct.rpartition("/")[2]
    query(direct, f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
    with pgbouncer(spare_postgres, name) as (folder, port):
        url = f"postgres://{name}@{quote(str(folder), safe='')}:{port}/{name}"
        host.run("prepare", DATABASE_URL=url)
        with host.server("--workers", "2", DATABASE_URL=url, REDIS_URL=spare_redis.url) as server:
            client = visit(server.url)
            sign_up(client, "ada")
            game = play_a_move(client)
            assert game["id"] in client.request("GET", "/accounts/download/").text
            assert client.get("/healthz") == {"database": "ok", "redis": "ok"}
            assert "Traceback" not in server.log

            family = descendants(server.process.pid)
            query(direct, NEWER)
            server.process.wait(30)
            eventually(lambda: have_ended(family))
            assert "A newer release has migrated the database" in server.log
        assert "A newer release of FreeCell" in host.refusal("prepare", DATABASE_URL=url)


def subscribed_sites(client):
    return {name.split(b"-")[1] for name in client.pubsub_channels("*news-*")}


def test_a_site_and_its_copy_on_one_redis_never_hear_each_other(tmp_path, visit):
    live, copy = Host(tmp_path / "live"), Host(tmp_path / "copy")
    with Redis() as service, redis.Redis(port=service.port) as admin:
        admin.config_set("requirepass", "with,comma")
        url = service.url.replace("//", "//:with,comma@")
        with live.server(REDIS_URL=url, FREECELL_RATE_LIMITS="on") as first:
            client = visit(first.url)
            table = client.sit(client.new_game())
            live.run("backup", copy.data)
            with copy.server(REDIS_URL=url, FREECELL_RATE_LIMITS="on") as second:
                eventually(lambda: len(subscribed_sites(admin)) == 2)
                assert visit(second.url, session_of(client)).sit(table.state).do("move", card="6S")
                assert table.do("move", card="9C")["cells"] == ["9C", None, None, None]
                assert len({key.split(b":")[0] for key in admin.keys("*limit*")}) == 2
                assert client.get("/healthz") == {"database": "ok", "redis": "ok"}


def test_the_namespace_differs_by_database_and_by_redis_number(host, spare_postgres):
    script = """
from django.conf import settings
from games.runtime.messaging.namespace import of_this_site
for settings.REDIS_URL in ("redis://a", "redis://b/0", "redis://a/1", "unix:///a?db=2"):
    print(of_this_site.__wrapped__())
"""
    one, two = (
        host.run("shell", "-v0", "-c", script, DATABASE_URL=new_database(spare_postgres)).split()
        for _ in range(2)
    )
    assert one[0] == one[1]
    assert len({*one, *two}) == 6


def test_an_old_sqlite_is_refused_by_name(monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("about SQLite")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CommandError, match=r"needs SQLite 3\.35"), migrated_database():
        pass
