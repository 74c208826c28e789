"""Each test does what docs/operating.md says, and then the same session plays on."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.deployment.hosts import Host, new_database, query, run, session_of, sign_up
from tests.harness.client import Client
from tests.harness.lines import any_move, win
from tests.harness.services import find_program

POSITION = ("id", "version", "columns", "cells", "foundations", "moves")


def sqlite(host, sql):
    with closing(sqlite3.connect(host.data / "freecell.sqlite3", isolation_level=None)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A site that is still serving, with a ranked win, a game under way, and a backup."""
    folder = tmp_path_factory.mktemp("original")
    host = Host(folder / "data")
    with host.server() as server, closing(Client(server.url)) as client:
        sign_up(client, "Zoë")
        ranked = client.new_game(difficulty="easy")
        # A win at a program's speed is kept off the boards.
        sqlite(host, "UPDATE play_gamerecord SET started_at = datetime('now', '-2 minutes')")
        with client.sit(ranked) as socket:
            win(socket)
        game = client.new_game()
        for _ in range(2):
            game = client.send(game, "move", **any_move(game))["game"]
        with closing(Client(server.url)) as guest:
            guest.new_game()
            assert guest.submit("/accounts/delete/").status_code == 302
        host.run("backup", folder / "backups" / "monday")
        board = client.get("leaderboards/easy/")
        assert [row["player"] for row in board["results"]] == ["Zoë"]
        yield SimpleNamespace(
            host=host,
            backup=folder / "backups" / "monday",
            session=session_of(client),
            game=game,
            board=board,
        )


@pytest.fixture
def restored(original, host):
    shutil.copytree(original.backup, host.data)
    return host


@pytest.fixture
def assert_resumes(original, visit):
    def check(server):
        client = visit(server.url, original.session)
        game = client.get("games/current/")
        assert [game[part] for part in POSITION] == [original.game[part] for part in POSITION]
        assert client.get("leaderboards/easy/") == original.board
        assert client.sit(game).do("undo")["moves"] == 1

    return check


def test_a_backup_made_during_play_restores(restored, assert_resumes):
    assert (
        restored.data.stat().st_mode | (restored.data / "secret_key").stat().st_mode
    ) & 0o77 == 0
    with restored.server() as server:
        assert_resumes(server)


def test_a_backup_overwrites_nothing_and_is_never_of_nothing(original, host, tmp_path):
    assert "already exists" in original.host.refusal("backup", original.backup)
    assert "There is no database" in host.refusal("backup", tmp_path / "backup")


def test_a_start_adds_missing_deals_and_keeps_an_admins_changes(restored, assert_resumes):
    deals = sqlite(restored, "SELECT count(*) FROM deals_deal")
    sqlite(restored, "DELETE FROM deals_deal WHERE number BETWEEN 500 AND 599")
    sqlite(restored, "UPDATE deals_deal SET status = 'retired' WHERE number = 2")
    with restored.server() as server:
        assert_resumes(server)
    assert sqlite(restored, "SELECT count(*) FROM deals_deal") == deals
    assert sqlite(restored, "SELECT status FROM deals_deal WHERE number = 2") == [("retired",)]


@pytest.mark.long
def test_a_site_moves_to_postgresql_and_is_backed_up_there(
    restored, spare_postgres, assert_resumes, visit, tmp_path
):
    url, second = new_database(spare_postgres), new_database(spare_postgres)
    restored.run("prepare", DATABASE_URL=url)
    constraints = "SELECT conname FROM pg_constraint WHERE convalidated ORDER BY 1"
    before = query(url, constraints)
    restored.run("import_sqlite", DATABASE_URL=url)
    assert query(url, constraints) == before
    for (table,) in query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        rows = f"SELECT count(*) FROM {table}"
        assert query(url, rows) == sqlite(restored, rows), table
    assert "already has players" in restored.refusal("import_sqlite", DATABASE_URL=url)

    dump = tmp_path / "freecell.dump"
    with restored.server(DATABASE_URL=url) as server:
        run(find_program("pg_dump"), "--format=custom", f"--file={dump}", url)
        assert_resumes(server)
        visit(server.url).new_game()
    # Number 2 was the guest who left.
    assert query(url, "SELECT id FROM players_player ORDER BY id") == [(1,), (3,)]

    run(find_program("pg_restore"), "--no-owner", "--single-transaction", "--dbname", second, dump)
    with restored.server(DATABASE_URL=second) as server:
        assert_resumes(server)


def test_a_move_is_refused_while_the_source_is_served(original, spare_postgres):
    said = original.host.refusal("import_sqlite", DATABASE_URL=new_database(spare_postgres))
    assert "Stop the server first" in said


def test_a_move_is_refused_from_another_release(restored, spare_postgres):
    sqlite(restored, "DELETE FROM django_migrations WHERE app = 'freecell_site'")
    said = restored.refusal("import_sqlite", DATABASE_URL=new_database(spare_postgres))
    assert "from another release" in said


def test_a_move_that_fails_copies_nothing(restored, spare_postgres):
    url = new_database(spare_postgres)
    sqlite(restored, "UPDATE django_session SET expire_date = 'never'")
    assert "django_session" in restored.refusal("import_sqlite", DATABASE_URL=url).splitlines()[-2]
    assert query(url, "SELECT count(*) FROM players_player") == [(0,)]
