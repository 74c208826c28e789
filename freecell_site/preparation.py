"""Brings the database up to this release."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.deals.catalogue import load_catalogue
from games.runtime.sql import execute

_LOCK = 0x46524545  # "FREE"


def prepare_database() -> None:
    shared = connection.vendor == "postgresql"
    if shared:
        # Hosts that start together take turns.
        execute("SELECT pg_advisory_lock(%s)", [_LOCK])
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        load_catalogue()
    finally:
        if shared:
            execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
        connection.close()
