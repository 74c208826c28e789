import os
import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError
from django.db import connection

from freecell_site import environment
from freecell_site.serving import listening, static_files, workers
from freecell_site.upkeep.preparation import prepare_database
from games.players.models import Player
from games.runtime.solving import solver

_WHERE_DATA_IS = ("FREECELL_DATA_DIR", "DATABASE_URL")


class Command(BaseCommand):
    help = "Migrate, load the catalogue, and serve the game."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="needs PostgreSQL and Redis")

    def handle(self, *args: Any, **options: Any) -> None:
        count = options["workers"]
        _check_workers(count)
        listener = listening.bind(options["host"], options["port"])
        _refuse_a_second_server()
        prepare_database()
        if count == 1:
            # It loads beside everything else, so that the first hint need not wait for it.
            solver.warm_up()
        has_admin = Player.objects.filter(is_superuser=True).exists()
        connection.close()
        static_files.gather()
        listening.raise_file_limit()
        listener.listen(4096)

        def announce() -> None:
            self.stdout.write(_welcome(listener, has_admin=has_admin))
            self.stdout.flush()

        if count > 1:
            connection.close_pool()  # type: ignore[attr-defined]
            workers.supervise(listener, count, announce)
        else:
            workers.serve(listener, announce)


def _check_workers(count: int) -> None:
    if count < 1:
        raise CommandError("--workers must be at least 1.")
    needs = {
        "DATABASE_URL (PostgreSQL)": connection.vendor == "postgresql",
        "REDIS_URL": settings.CHANNEL_LAYERS,
    }
    if count > 1 and (missing := [name for name, met in needs.items() if not met]):
        raise CommandError(
            f"--workers {count} needs {' and '.join(missing)}: "
            "processes share their games through PostgreSQL and their messages through Redis."
        )


def _refuse_a_second_server() -> None:
    """SQLite takes one writer at a time, so each server's moves would wait for the other's."""
    if connection.vendor != "sqlite":
        return
    database = Path(connection.settings_dict["NAME"]).resolve()
    try:
        # Never closed, so the lock lasts until this process ends.
        file = os.open(f"{database}.serving", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise CommandError(f"The database cannot be used: {error}") from error
    if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
        raise CommandError(
            f"Another `freecell serve` is using {database}. Stop it, or give this one its own "
            "FREECELL_DATA_DIR. Several processes need PostgreSQL and Redis."
        )


def _welcome(listener: socket.socket, *, has_admin: bool) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        hosts = [address for address in environment.own_addresses() if "[" not in address]
    else:
        hosts = [f"[{host}]" if ":" in host else host]
    addresses = list(settings.CSRF_TRUSTED_ORIGINS)
    if not settings.SECURE_SSL_REDIRECT:
        addresses += [f"http://{each}:{port}" for each in hosts]
    lines = [f"FreeCell is ready at {address}/" for address in addresses]
    if settings.SECURE_SSL_REDIRECT:
        lines.append(f"It listens for the proxy on {hosts[0]}:{port}")
    lines.append(f"Its data is in {settings.DATA_DIR}")
    if not has_admin:
        lines.append(f"To create an admin, run: {Path(sys.argv[0]).resolve()} createsuperuser")
        if given := [name for name in _WHERE_DATA_IS if environment.text(name)]:
            lines.append(f"Give that command the same {' and '.join(given)}.")
    return "\n".join(lines)
