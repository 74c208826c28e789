"""Brings the database up to this release."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from freecell_site.upkeep import releases, secret_key
from games.deals.catalogue import load_catalogue
from games.races.tournaments import organising
from games.scores.boards import rescoring
from games.scores.daily import days

_LOCK = 0x43454C4C  # "CELL"
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)


def prepare_database(*, new_key: bool = False) -> None:
    with migrated_database():
        secret_key.claim_database(replacing=new_key)
        load_catalogue()
        days.follow_time_zone_setting()
        organising.open_scheduled()
        rescoring.begin()


@contextmanager
def migrated_database() -> Iterator[None]:
    """Processes that start together take turns in this block."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CommandError(
            f"FreeCell needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, such as one from `uv python install`, or PostgreSQL."
        )
    turn = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    try:
        with turn():
            if releases.database_is_newer():
                raise CommandError(
                    "A newer release of FreeCell has migrated this database. "
                    "Upgrade this host, or restore a backup made by this release."
                )
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            yield
    except (DatabaseError, psycopg.Error, OSError) as error:
        raise CommandError(f"The database cannot be used: {error}") from error
    finally:
        connection.close()


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Not from the pool, which reports a wrong password or address only as a timeout.
    with psycopg.connect(**connection.get_connection_params()) as holder:
        # Held by a transaction: behind PgBouncer, a session's lock would outlive this process.
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    with Path(f"{connection.settings_dict['NAME']}.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
