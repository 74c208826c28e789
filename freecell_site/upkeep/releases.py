"""Keeps an old release away from a database that a newer one has migrated."""

import logging
import multiprocessing
import os
import signal
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

logger = logging.getLogger(__name__)


@cache
def _known_migrations() -> set[tuple[str, str]]:
    """Read once, at the start: an upgrade may replace the files under a running process."""
    migrations = MigrationLoader(None).disk_migrations
    return {*migrations, *(key for each in migrations.values() for key in each.replaces)}


def database_is_newer() -> bool:
    return not _known_migrations().issuperset(MigrationRecorder(connection).applied_migrations())


def stop_if_outdated() -> None:
    if database_is_newer():
        logger.error("A newer release has migrated the database. This one is stopping.")
        # A supervisor would only restart this worker, so it stops too.
        supervisor = multiprocessing.parent_process()
        os.kill((supervisor and supervisor.pid) or os.getpid(), signal.SIGTERM)
