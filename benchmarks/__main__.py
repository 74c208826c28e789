"""python -m benchmarks [--full] [SECTION ...]: one table of every figure."""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
ON_EACH_DATABASE = (
    "games",
    "moves",
    "stalls",
    "crowd",
    "requests",
    "scores",
    "collection",
    "tournaments",
    "admin",
    "imports",
)
ON_ONE = ("hints", "analysis", "browser", "offline", "solver", "par", "proofs", "clicks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join((*ON_EACH_DATABASE, *ON_ONE)))
    parser.add_argument("--full", action="store_true", help="the long runs, which take hours")
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--into", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.into:
        options.into.write_text(json.dumps(_measure(options.sections[0], quick=not options.full)))
        return
    print("| Section | Database | What | Measured | Target |\n|---|---|---|---|---|")
    for section in options.sections or (*ON_EACH_DATABASE, *ON_ONE):
        both = DATABASES if section in ON_EACH_DATABASE else ["sqlite"]
        for database in [options.database] if options.database else both:
            for row in _in_own_process(section, database, full=options.full):
                print(f"| {' | '.join((section, DATABASES[database], *row))} |", flush=True)


def _in_own_process(section: str, database: str, *, full: bool) -> list[list[str]]:
    """Django is set up once a process, and each section wants an empty database."""
    settings = {"DJANGO_SETTINGS_MODULE": "tests.settings", "FREECELL_TEST_DATABASE": database}
    with tempfile.NamedTemporaryFile("r") as answer:
        command = [sys.executable, "-m", "benchmarks", section, "--into", answer.name]
        subprocess.run(command + ["--full"] * full, env=os.environ | settings, check=True)
        rows: list[list[str]] = json.load(answer)
    return rows


def _measure(section: str, *, quick: bool) -> object:
    import django
    from django.conf import settings
    from django.db import connection

    django.setup()
    with ExitStack() as stack:
        for service in settings.TEST_SERVICES:  # type: ignore[misc]
            stack.enter_context(service)
        stack.callback(getattr(connection, "close_pool", connection.close))
        return list(importlib.import_module(f"benchmarks.{section}").measure(quick))


if __name__ == "__main__":
    main()
