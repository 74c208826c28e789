import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from freecell_site import environment
from freecell_site.serving import static_files, workers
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
        listener = _bind(options["host"], options["port"])
        prepare_database()
        if count == 1:
            # It loads beside everything else, so that the first hint need not wait for it.
            solver.warm_up()
        has_admin = Player.objects.filter(is_superuser=True).exists()
        connection.close()
        static_files.gather()
        _raise_file_limit()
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
            "processes share their games through PostgreSQL and their news through Redis."
        )


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error
    return listener


def _raise_file_limit() -> None:
    """Each socket is a file, and the usual allowance is about a thousand."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _welcome(listener: socket.socket, *, has_admin: bool) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        hosts = [address for address in environment.own_addresses() if "[" not in address]
    else:
        hosts = [f"[{host}]" if ":" in host else host]
    addresses = [settings.PUBLIC_URL] if settings.PUBLIC_URL else []
    addresses += [f"http://{each}:{port}" for each in hosts]
    lines = [f"FreeCell is ready at {address}/" for address in addresses]
    lines.append(f"Its data is in {settings.DATA_DIR}")
    if not has_admin:
        lines.append(f"To create an admin, run: {Path(sys.argv[0]).resolve()} createsuperuser")
        if given := [name for name in _WHERE_DATA_IS if environment.text(name)]:
            lines.append(f"Give that command the same {' and '.join(given)}.")
    return "\n".join(lines)
