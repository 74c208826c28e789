import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError, CommandParser

from freecell_site.management import terminal
from games.engine.formats.layouts import LONGEST_LAYOUT, read_layout
from games.engine.formats.numbers import parse_ranges
from games.engine.rules.position import Position
from games.solver.batch import Answer, Request, answer_deals, answer_layout
from games.solver.results import Verdict


class Command(BaseCommand):
    help = "Say whether deals or a layout can be won, and how."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("deals", nargs="+", metavar="DEALS", help="617, 1-500, a layout file, or - for stdin")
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
        answers: list[Answer] = []
        deals: list[range] = []
        for word in options["deals"]:
            try:
                if terminal.is_numbers(word):
                    deals += parse_ranges(word)
                else:
                    answers.append(answer_layout(_read_layout_file(word), request))
            except ValueError as error:
                raise CommandError(f"{word}: {error}") from error
        chunks = chain([answers], answer_deals(deals, request, jobs))
        try:
            with terminal.until_pipe_closes():
                self._report(chunks, len(answers) + sum(map(len, deals)), request, options["json"])
        except KeyboardInterrupt:
            sys.exit(130)

    def _report(
        self, chunks: Iterable[list[Answer]], total: int, request: Request, as_json: bool
    ) -> None:
        counts = Counter(dict.fromkeys(get_args(Verdict), 0))
        # A bar for a long run, unless the answers are scrolling past on the same terminal.
        scrolling = self.stdout.isatty() and not request.verdicts_only
        with terminal.progress_bar(wanted=total > request.deals_per_chunk and not scrolling) as bar:
            task = bar.add_task("Solving", total=total)
            for answers in chunks:
                counts.update(answer.result for answer in answers)
                bar.advance(task, len(answers))
                for answer in () if request.verdicts_only else answers:
                    self.stdout.write(answer.as_json() if as_json else answer.as_text())
        if request.verdicts_only:
            text = ", ".join(f"{count} {result}" for result, count in counts.items())
            self.stdout.write(json.dumps(counts) if as_json else text)


def _read_layout_file(name: str) -> Position:
    with terminal.open_argument(name) as file:
        content = file.read(LONGEST_LAYOUT + 1)
    if len(content) > LONGEST_LAYOUT:
        raise ValueError("It is too large to be one layout.")
    try:
        return read_layout(content.decode())
    except UnicodeDecodeError as error:
        raise ValueError("It is not UTF-8 text. Save it as UTF-8.") from error
