import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from freecell_site.management import terminal
from freecell_site.upkeep.preparation import prepare_database
from games.deals import spreadsheets
from games.deals.importing import jobs, outcomes, reading
from games.deals.importing.orders import Order
from games.deals.models import Deal, DealImport
from games.engine.formats.numbers import parse_range, parse_ranges
from games.engine.refusal import Refusal

_LEFT_TO_SERVER = "The server adds the rest, now or when it next runs."


class Command(BaseCommand):
    help = "Add deals to the catalogue, or write it out as CSV."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="check, solve, rate and add deals")
        add.add_argument(
            "deals", nargs="+", metavar="DEALS", help="617, 1-500, a file, or - for stdin"
        )
        export = actions.add_parser("export", help="print the catalogue as CSV")
        export.add_argument(
            "range", nargs="?", metavar="RANGE", help="only these: 1-500, or custom"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "add":
            self._add(options["deals"])
        else:
            self._export(options["range"])

    def _add(self, words: list[str]) -> None:
        order = Order()
        for word in words:
            _read(word, order)
        prepare_database()
        job = jobs.submit(order, " ".join(Path(word).name for word in words), admin=None)
        try:
            _follow(job)
        except KeyboardInterrupt:
            self.stderr.write(f"Stopped. {_LEFT_TO_SERVER}")
            sys.exit(130)
        except Refusal as refusal:
            raise CommandError(f"The solver stopped. {_LEFT_TO_SERVER}") from refusal
        for label, count, examples in outcomes.report(job):
            more = ", …" * (count > len(examples))
            self.stdout.write(f"{label}: {count:,} ({', '.join(map(str, examples))}{more})")
        for remark in order.remarks:
            self.stderr.write(remark, style_func=str)

    def _export(self, only: str | None) -> None:
        deals = Deal.objects.all()
        if only == "custom":
            deals = deals.exclude(layout="")
        elif only:
            try:
                numbers = parse_range(only)
            except ValueError as error:
                raise CommandError(error) from error
            deals = deals.filter(number__range=(numbers[0], numbers[-1]))
        prepare_database()
        with terminal.until_pipe_closes():
            # As bytes, so that no platform changes the encoding or the line ends.
            sys.stdout.buffer.writelines(part.encode() for part in spreadsheets.write_csv(deals))


def _read(word: str, order: Order) -> None:
    try:
        if terminal.is_numbers(word):
            for numbers in parse_ranges(word):
                order.add(numbers)
        else:
            with terminal.open_argument(word) as file:
                reading.read_file(file, order)
    except ValueError as error:
        faults = (f"{word}: {fault}" for fault in str(error).splitlines())
        raise CommandError("\n".join(["Nothing was added.", *faults])) from error


def _follow(job: DealImport) -> None:
    """Work on the job to its end. A server that is running shares the work."""
    with terminal.progress_bar() as bar:
        task = bar.add_task("Rating", total=job.total)
        while not job.is_finished:
            jobs.advance(job.pk)
            job.refresh_from_db()
            bar.update(task, completed=job.done)
