from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from freecell_site.environment import DATABASE_FILE
from freecell_site.upkeep import transfer
from freecell_site.upkeep.preparation import migrated_database


class Command(BaseCommand):
    help = "Copy a SQLite database into the unused PostgreSQL database that DATABASE_URL names."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            nargs="?",
            default=settings.DATA_DIR / DATABASE_FILE,
            help="by default, the one in the data directory",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        with transfer.open_source(options["file"]) as source, migrated_database():
            transfer.copy_database(source, self._report)
        self.stdout.write("Everything is copied. Serve with this DATABASE_URL from now on.")

    def _report(self, table: str, rows: int) -> None:
        self.stdout.write(f"{rows:>13,} {table}")
        self.stdout.flush()
