"""Streams every table from SQLite into PostgreSQL, in one transaction."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.apps import apps
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.deals.models import Deal
from games.players.models import Player
from games.runtime.database.sql import execute, fetch


@contextmanager
def open_source(path: Path) -> Iterator[sqlite3.Connection]:
    """Locks the file, because a move made during the copy would be lost."""
    try:
        address = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as source:
            source.execute("PRAGMA locking_mode=EXCLUSIVE")
            source.execute("BEGIN EXCLUSIVE")
            applied = set(source.execute("SELECT app, name FROM django_migrations"))
            if applied != MigrationLoader(None).graph.nodes.keys():
                raise CommandError(
                    f"{path} is from another release. Run `freecell prepare` on it first, "
                    "with the newer of the two."
                )
            yield source
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(f"{path} is in use. Stop the server first.") from error
        raise CommandError(f"{path} cannot be read: {error}") from error


def copy_database(source: sqlite3.Connection, on_table: Callable[[str, int], None]) -> None:
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = [_table(model) for model in models]
    with transaction.atomic():
        execute(f"LOCK TABLE {','.join(tables)}", [])
        # With no players or added deals, it holds only what a first start creates.
        if Player.objects.exists() or Deal.objects.filter(shipped=False).exists():
            raise CommandError(
                "The PostgreSQL database already has players or deals of its own. "
                "Copy into a new one."
            )
        execute(f"TRUNCATE {','.join(tables)} RESTART IDENTITY", [])
        with _without_foreign_keys(tables):
            for model in models:
                on_table(model._meta.db_table, _copy_rows(source, model))
                _continue_numbering(source, model)
        execute(f"ANALYZE {','.join(tables)}", [])


@contextmanager
def _without_foreign_keys(tables: list[str]) -> Iterator[None]:
    """PostgreSQL would queue a check for each row in memory. A re-added key is checked at once."""
    keys = fetch(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) "
        "FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        [tables],
    )
    for table, name, _ in keys:
        execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}", [])
    yield
    for table, name, definition in keys:
        execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}", [])


def _copy_rows(source: sqlite3.Connection, model: type[Model]) -> int:
    """PostgreSQL reads booleans, UTC times and JSON just as SQLite stores them."""
    fields = model._meta.local_fields
    columns = ",".join(connection.ops.quote_name(field.column) for field in fields if field.column)
    try:
        with connection.connection.cursor() as cursor:
            with cursor.copy(f"COPY {_table(model)} ({columns}) FROM STDIN") as copy:
                for row in source.execute(f"SELECT {columns} FROM {_table(model)}"):
                    copy.write_row(row)
            return int(cursor.rowcount)
    except psycopg.DataError as error:
        raise CommandError(f"Nothing was copied: {_table(model)} is refused: {error}") from error


def _continue_numbering(source: sqlite3.Connection, model: type[Model]) -> None:
    """Never reuse a deleted row's id: a session may still refer to a deleted guest."""
    issued = "SELECT seq FROM sqlite_sequence WHERE name = ? AND seq > 0"
    for (last,) in source.execute(issued, [model._meta.db_table]):
        execute(
            "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
            [_table(model), model._meta.pk.column, last],
        )


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
