import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError, CommandParser

from freecell_site.management import terminal
from games.deals.importing import files, reading
from games.deals.importing.orders import Order
from games.engine.formats.layouts import read_layout
from games.engine.formats.lists import read_deals
from games.engine.formats.numbers import as_ranges
from games.engine.shared.rules.dealing import LAST_DEAL
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.par.ledger import LARGEST_BUDGET
from games.solver.results import Verdict
from games.solver.tools.batch import Request, answer_deals, answer_layout


class Command(BaseCommand):
    help = "Say whether deals or a layout can be won, and how."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("deals", nargs="+", metavar="DEALS", help="617, 1-500, a file, or - for stdin")
        add("--cells", type=int, choices=range(5), default=4, help="free cells (default: 4)")
        add("--shortest", action="store_true", help="find the fewest moves, and try to prove it")
        add(
            "--budget",
            type=int,
            metavar="N",
            default=api.DEFAULT_PROOF // api.MILLION,
            help="millions of positions for a proof, at 26 MB each (default: %(default)s)",
        )
        add("--no-autoplay", action="store_true", help="count and write every card that goes home")
        add("--json", action="store_true", help="print a JSON object a line")
        add("--summary", action="store_true", help="print only the counts")
        add("--jobs", type=int, metavar="N", help="cores to use (default: all)")

    def handle(self, *args: Any, **options: Any) -> None:
        jobs = (os.cpu_count() or 1) if options["jobs"] is None else options["jobs"]
        if jobs < 1:
            raise CommandError("--jobs must be at least 1.")
        most = LARGEST_BUDGET // api.MILLION
        if not 1 <= options["budget"] <= most:
            raise CommandError(f"--budget must be from 1 to {most}.")
        request = Request(
            options["cells"],
            options["shortest"] and not options["summary"],
            verdicts_only=options["summary"],
            autoplay=not options["no_autoplay"],
            proof_budget=options["budget"] * api.MILLION,
        )
        layouts: list[Position] = []
        deals: list[range] = []
        for word in options["deals"]:
            try:
                for found in read_deals(word) if terminal.is_numbers(word) else _read_file(word):
                    if isinstance(found, range):
                        deals.append(found)
                    else:
                        layouts.append(api.with_cells(found, request.cells))
            except ValueError as error:
                raise CommandError(f"{word}: {error}") from error
        try:
            with terminal.until_pipe_closes():
                self._report(layouts, deals, request, jobs, options["json"])
        except KeyboardInterrupt:
            sys.exit(130)
        except (MemoryError, BrokenExecutor):
            raise CommandError(
                "A search ran out of memory, or was ended. Lower --budget or --jobs."
            ) from None

    def _report(
        self,
        layouts: list[Position],
        deals: list[range],
        request: Request,
        jobs: int,
        as_json: bool,
    ) -> None:
        total = len(layouts) + sum(map(len, deals))
        counts = Counter(dict.fromkeys(get_args(Verdict), 0))
        is_long = request.shortest or total > request.deals_per_chunk
        with terminal.progress_bar(wanted=is_long) as bar:
            task = bar.add_task("Solving", total=total)

            def show_proof(moves: int, positions: int) -> None:
                share = positions / request.proof_budget
                bar.update(task, description=f"Trying {moves} moves, {share:.0%} of --budget used")

            request = request._replace(progress=show_proof)
            first = ([answer_layout(layout, request)] for layout in layouts)
            for answers in chain(first, answer_deals(deals, request, jobs)):
                counts.update(answer.result for answer in answers)
                bar.update(task, advance=len(answers), description="Solving")
                if not request.verdicts_only:
                    # The bar steps aside, as the answers may be going to the same terminal.
                    bar.stop()
                    for answer in answers:
                        self.stdout.write(answer.as_json() if as_json else answer.as_text())
                    self.stdout.flush()
                    bar.start()
        if request.verdicts_only:
            text = ", ".join(f"{count} {result}" for result, count in counts.items())
            self.stdout.write(json.dumps(counts) if as_json else text)


def _read_file(name: str) -> Iterator[range | Position]:
    with terminal.open_argument(name) as file:
        texts = files.texts_in(file)
    # An import would refuse a layout that is already won.
    if len(texts) == 1 and reading.is_one_layout((only := next(iter(texts.values()))).text):
        sys.stderr.writelines(f"{remark}\n" for remark in only.remarks)
        yield read_layout(only.text)
        return
    reading.read_texts(texts, order := Order())
    for remark in order.remarks:
        print(remark, file=sys.stderr)
    yield from (read_layout(each.layout) for each in order.deals.values() if each.layout)
    numbers = [number for number, each in order.deals.items() if not each.layout]
    if custom := [number for number in numbers if number > LAST_DEAL]:
        raise ValueError(f"Custom deal {custom[0]} needs its Layout.")
    yield from as_ranges(numbers)
