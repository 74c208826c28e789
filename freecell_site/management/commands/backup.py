import shutil
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from freecell_site.environment import DATABASE_FILE, SECRET_FILE
from freecell_site.models import LastBackup
from games.runtime.database.sql import execute


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key to a new data directory, during play."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("directory", nargs="?", type=Path, help="must not exist yet")
        what.add_argument(
            "--record",
            action="store_true",
            help="copy nothing, but note that a backup was just made another way, as by pg_dump",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["record"]:
            self._back_up(options["directory"])
        try:
            LastBackup.objects.update_or_create(pk=1, defaults={"made_at": timezone.now()})
        except DatabaseError as error:
            problem = f"The date was not recorded: {error}"
            if options["record"]:
                raise CommandError(problem) from error
            # The copy is good, as of a database that this release has yet to migrate.
            self.stderr.write(problem)

    def _back_up(self, directory: Path) -> None:
        database = connection.settings_dict["NAME"]
        if connection.vendor != "sqlite":
            raise CommandError("This backs up SQLite. For PostgreSQL, use pg_dump.")
        if not Path(database).exists():
            raise CommandError(f"There is no database at {database}. Check FREECELL_DATA_DIR.")
        if directory.exists():
            raise CommandError(f"{directory} already exists.")
        try:
            _write_backup(directory)
        except (DatabaseError, OSError) as error:
            raise CommandError(f"The backup failed: {error}") from error
        self.stdout.write(f"Backed up {database} to {directory}")


def _write_backup(directory: Path) -> None:
    directory.parent.mkdir(parents=True, exist_ok=True)
    # Renamed at the end, so that a partial backup never looks finished.
    with tempfile.TemporaryDirectory(dir=directory.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch, "backup")
        draft.mkdir(mode=0o700)
        execute("VACUUM INTO %s", [str(draft / DATABASE_FILE)])
        # There is no such file where FREECELL_SECRET_KEY supplies the key.
        with suppress(FileNotFoundError):
            shutil.copy(settings.DATA_DIR / SECRET_FILE, draft)
        draft.rename(directory)
