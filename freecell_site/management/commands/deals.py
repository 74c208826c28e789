import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import QuerySet

from freecell_site.management import terminal
from freecell_site.upkeep.preparation import prepare_database
from games.deals import spreadsheets
from games.deals.importing import jobs, outcomes, previews, reading
from games.deals.importing.files import Unreadable
from games.deals.importing.orders import Order
from games.deals.models import Deal, DealImport
from games.engine.formats.lists import read_deals
from games.engine.formats.numbers import read_range
from games.engine.refusal import Refusal

_LEFT_TO_SERVER = "The server adds the rest, now or when it next runs."


class Command(BaseCommand):
    help = "Add deals to the catalogue, or export it."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="check, solve, rate and add deals")
        add.add_argument(
            "deals", nargs="+", metavar="DEALS", help="617, 1-500, a file, or - for stdin"
        )
        add.add_argument("--dry-run", action="store_true", help="only show what would be done")
        add.add_argument("--yes", action="store_true", help="do not ask, even at a terminal")
        export = actions.add_parser("export", help="print the catalogue as CSV")
        export.add_argument(
            "range", nargs="?", metavar="RANGE", help="only these: 1-500, or custom"
        )
        export.add_argument("--xlsx", metavar="FILE", type=Path, help="write a workbook instead")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "export":
            self._export(options["range"], options["xlsx"])
            return
        plan = _plan(options["deals"])
        self._show(plan.preview)
        if not options["dry_run"] and (options["yes"] or not plan.work or _is_agreed()):
            names = " ".join(Path(word).name for word in options["deals"])
            # Bytes that the locale could not decode arrive as surrogates, which cannot be stored.
            self._add(plan, names.encode(errors="surrogateescape").decode(errors="replace"))

    def _show(self, preview: previews.Preview) -> None:
        self.stdout.write(preview.summary)
        if preview.new_numbers:
            self.stdout.write(f"New deals: {preview.new_numbers}")
        if preview.unchanged_numbers:
            self.stdout.write(f"Not changed: {preview.unchanged_numbers}")
        for number, field, old, new, remark in preview.changes:
            values = " → ".join(filter(None, [old, new]))
            self.stdout.write(f"Deal {number}, {field}: {values}. {remark}".rstrip())
        for remark in preview.remarks:
            self.stderr.write(remark, style_func=str)

    def _add(self, plan: previews.Plan, source: str) -> None:
        # It has been printed, and no page shows the preview of an accepted import.
        plan.preview.changes.clear()
        job = jobs.submit(plan, source, admin_id=None)
        jobs.accept(job)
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

    def _export(self, only: str | None, workbook: Path | None) -> None:
        deals = Deal.objects.all()
        if only == "custom":
            deals = deals.exclude(layout="")
        elif only:
            try:
                numbers = read_range(only, or_custom=True)
            except ValueError as error:
                raise CommandError(error) from error
            deals = deals.filter(number__range=(numbers[0], numbers[-1]))
        prepare_database()
        if workbook:
            _write_workbook(deals, workbook)
            return
        with terminal.until_pipe_closes():
            # As bytes, so that no platform changes the encoding or the line ends.
            sys.stdout.buffer.writelines(part.encode() for part in spreadsheets.write_csv(deals))


def _write_workbook(deals: QuerySet[Deal], path: Path) -> None:
    if deals.count() > (most := spreadsheets.MOST_WORKBOOK_ROWS):
        raise CommandError(f"An .xlsx takes {most:,} deals. Give a range, or use CSV.")
    try:
        path.write_bytes(spreadsheets.write_xlsx(deals))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from error


def _plan(words: list[str]) -> previews.Plan:
    order = Order()
    for word in words:
        _read(word, order)
    prepare_database()
    try:
        return previews.make_plan(order)
    except Unreadable as error:
        raise CommandError(f"Nothing was added. {error}") from error


def _is_agreed() -> bool:
    """A script has nobody to ask."""
    if not (sys.stdin and not sys.stdin.closed and sys.stdin.isatty()):
        return True
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        return False


def _read(word: str, order: Order) -> None:
    try:
        if terminal.is_numbers(word):
            for numbers in read_deals(word):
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
