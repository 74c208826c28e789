from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from freecell_site.upkeep.preparation import prepare_database


class Command(BaseCommand):
    help = "Migrate and load the catalogue, as serve does, without serving."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--new-key", action="store_true", help="accept a changed secret key: signs everyone out"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database(new_key=options["new_key"])
        self.stdout.write("The database is ready.")
