import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.solver.batch import Answer, Request, answer_board, answer_deals
from games.solver.results import Verdict
from games.solver.sources import read_sources


class Command(BaseCommand):
    help = "Say whether deals or a board can be won, and how."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("deals", nargs="+", metavar="DEALS", help="617, 1-500, a board file, or - for stdin")
        add("--cells", type=int, choices=range(5), default=4, help="free cells (default: 4)")
        add("--shortest", action="store_true", help="take longer, to find a short line")
        add("--json", action="store_true", help="print a JSON object a line")
        add("--summary", action="store_true", help="print only the counts")
        add("--jobs", type=int, metavar="N", help="cores to use (default: all)")

    def handle(self, *args: Any, **options: Any) -> None:
        jobs = (os.cpu_count() or 1) if options["jobs"] is None else options["jobs"]
        if jobs < 1:
            raise CommandError("--jobs must be at least 1.")
        request = Request(options["cells"], options["shortest"], options["summary"])
        try:
            boards, deals = read_sources(options["deals"])
            answers = [answer_board(board, request) for board in boards]
        except ValueError as error:
            raise CommandError(error) from error
        chunks = chain([answers], answer_deals(deals, request, jobs))
        try:
            self._report(chunks, len(boards) + sum(map(len, deals)), request, options["json"])
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # As with `| head`. Python would complain again when it flushed on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _report(
        self, chunks: Iterable[list[Answer]], total: int, request: Request, as_json: bool
    ) -> None:
        counts = Counter(dict.fromkeys(get_args(Verdict), 0))
        with self._progress(total, request) as progress:
            task = progress.add_task("Solving", total=total)
            for answers in chunks:
                counts.update(answer.result for answer in answers)
                progress.advance(task, len(answers))
                for answer in () if request.verdicts_only else answers:
                    self.stdout.write(answer.as_json() if as_json else answer.as_text())
        if request.verdicts_only:
            text = ", ".join(f"{count} {result}" for result, count in counts.items())
            self.stdout.write(json.dumps(counts) if as_json else text)
        self.stdout.flush()

    def _progress(self, total: int, request: Request) -> Progress:
        """A bar for a long run, unless the answers are scrolling past on the same terminal."""
        scrolling = self.stdout.isatty() and not request.verdicts_only
        return Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=scrolling or total <= request.deals_per_chunk or not sys.stderr.isatty(),
        )
