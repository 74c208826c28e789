"""Plays sequences of actions and faults, and checks what the server keeps.

    python -m tests.simulation --sequences 5000 --first-seed 1 --keep-going
    python -m tests.simulation --named
    python -m tests.simulation --play "deal easy, cut, move 0, mend" --trace

This process is the server, and the devices run in Node. Every request and frame comes down one pipe
and is handled to the end before time moves on, so a sequence plays the same way each time.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from tests.simulation.server import clock

HERE = Path(__file__).parent
MEMORY = Path("/dev/shm")


def read_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--sequences", type=int, default=300)
    add("--first-seed", type=int, default=1)
    add("--keep-going", action="store_true", help="count failures, and shrink one of each kind")
    add("--without", default="", help="families of actions to leave out, as in 'storage,network'")
    add("--named", nargs="?", const="", help="play the named sequences whose names contain this")
    add("--play", help="play these actions, as a failure prints them")
    add("--trace", action="store_true", help="print actions, traffic, screens and the logs")
    add("--adapter", default=str(HERE / "adapter.js"), help="what drives the client")
    return parser.parse_args()


def main():
    options = read_options()
    parent = MEMORY if MEMORY.is_dir() else None
    with tempfile.TemporaryDirectory(prefix="freecell-simulation-", dir=parent) as folder:
        for name in list(os.environ):
            if name.startswith(("FREECELL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")):
                del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="freecell_site.settings",
            FREECELL_DATA_DIR=folder,
            FREECELL_RATE_LIMITS="off",
            FREECELL_TIME_LIMIT="30",
            FREECELL_TIME_ZONE="UTC",
        )
        clock.install()
        import django

        django.setup()
        from tests.simulation.server import control, site

        site.prepare()
        bundle = site.bundle_client(Path(options.adapter), Path(folder))
        arguments = [HERE / "main.js", json.dumps(vars(options) | {"bundle": str(bundle)})]
        with asyncio.Runner(loop_factory=clock.Loop) as runner:
            return runner.run(control.serve_node(arguments))


sys.exit(main())
