import io
import os
import re
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.deals import spreadsheets
from games.deals.importing import jobs, outcomes, reading
from games.deals.importing.orders import Order, Unreadable
from games.deals.models import Deal, DealImport
from games.engine.numbers import parse_range

_NUMBERS = re.compile(r"[#\d\s,–-]*\d[#\d\s,–-]*")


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
        export.add_argument("range", nargs="?", metavar="RANGE", help="only these, as in 1-500")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "add":
            self._add(options["deals"])
        else:
            self._export(options["range"])

    def _add(self, words: list[str]) -> None:
        order = Order()
        for word in words:
            _read(word, order)
        _prepare()
        job = jobs.submit(order, " ".join(Path(word).name for word in words), admin=None)
        try:
            _follow(job)
        except KeyboardInterrupt:
            self.stderr.write("Stopped. The server adds the rest, now or when it next runs.")
            sys.exit(130)
        for label, count, examples in outcomes.report(job):
            more = ", …" * (count > len(examples))
            self.stdout.write(f"{label}: {count:,} ({', '.join(map(str, examples))}{more})")
        for remark in order.remarks:
            self.stderr.write(remark, style_func=str)

    def _export(self, only: str | None) -> None:
        deals = Deal.objects.all()
        if only:
            try:
                numbers = parse_range(only)
            except ValueError as error:
                raise CommandError(error) from error
            deals = deals.filter(number__range=(numbers[0], numbers[-1]))
        _prepare()
        try:
            # As bytes, so that no platform changes the encoding or the line ends.
            sys.stdout.buffer.writelines(part.encode() for part in spreadsheets.write_csv(deals))
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _prepare() -> None:
    call_command("prepare", stdout=io.StringIO())


def _read(word: str, order: Order) -> None:
    try:
        if _NUMBERS.fullmatch(word):
            reading.read_text(word, order)
        else:
            with sys.stdin.buffer if word == "-" else Path(word).open("rb") as file:
                reading.read_file(file, order)
        return
    except FileNotFoundError:
        faults = ["It is not a deal number, a range such as 1-500, or a file that exists."]
    except OSError as error:
        faults = [f"{error.strerror}."]
    except Unreadable as error:
        faults = error.faults
        if _NUMBERS.fullmatch(word):
            faults = [fault.removeprefix("Line 1: ") for fault in faults]
    raise CommandError("\n".join(["Nothing was added.", *(f"{word}: {each}" for each in faults)]))


def _follow(job: DealImport) -> None:
    """Work on the job to its end. A server that is running shares the work."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Rating", total=job.total)
        while not job.is_finished:
            jobs.advance(job.pk)
            job.refresh_from_db()
            bar.update(task, completed=job.done)
