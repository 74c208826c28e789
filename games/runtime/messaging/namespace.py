"""Keeps apart the sites that share one Redis, such as a live site and a copy of its backup."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from redis.connection import parse_url

from games.runtime.database.sql import fetch


@cache
def of_this_site() -> str:
    """Prefixes every key and channel. Redis ignores the database number in a channel's name."""
    redis_number = parse_url(settings.REDIS_URL).get("db", 0)  # type: ignore[no-untyped-call]
    return hashlib.sha256(repr((redis_number, _database_identity())).encode()).hexdigest()[:16]


def _database_identity() -> object:
    """Uses neither its contents, which a copy would share, nor its URL, which varies by host."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"]).resolve()
        return str(file), file.stat().st_ino
    return fetch(
        "SELECT system_identifier, oid FROM pg_control_system(), pg_database "
        "WHERE datname = current_database()",
        [],
    )
