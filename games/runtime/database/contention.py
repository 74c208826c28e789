"""How slow work leaves the database to others."""

import time

from django.db import connection


def release_connection() -> None:
    """Before a long wait: return this thread's connection to the pool, which others need."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def let_others_write() -> None:
    """Between short transactions. SQLite has no queue: a writer polls, at first every 25 ms."""
    if connection.vendor == "sqlite":
        time.sleep(0.03)
