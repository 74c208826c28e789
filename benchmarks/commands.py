"""The command line, start-up included."""

import subprocess
from collections.abc import Iterator
from functools import partial

from django.core.management import call_command

from benchmarks.figures import Row, seconds_of
from games.deals.catalogue import load_catalogue
from tests.harness.server import FREECELL, child_environment


def freecell(line: str, **environment: str) -> None:
    subprocess.run(
        [*FREECELL, *line.split()],
        env=child_environment(**environment),
        check=True,
        capture_output=True,
    )


def measure(quick: bool) -> Iterator[Row]:
    call_command("migrate", verbosity=0)
    yield "Loading the catalogue of 32,000", f"{seconds_of(load_catalogue):.1f} s", "3 s"
    freecell("solve 1 --shortest")
    for line in (
        "solve 617",
        "solve 617 --shortest",
        "solve 2000001-2032000 --summary",
        "solve 2000001-2002000 --json",
        "deals add 2000001",
        "deals add 2000002-2000201",
        "deals export",
    ):
        yield f"`freecell {line}`", f"{seconds_of(partial(freecell, line)):.1f} s", ""
