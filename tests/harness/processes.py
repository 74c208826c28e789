"""The processes that a test's own server has started."""

import subprocess

from tests.harness.server import Server
from tests.harness.services import find_program


def workers_of(server: Server) -> set[int]:
    return {
        pid
        for pid, parent, command in _running()
        if parent == server.process.pid and "spawn_main" in command
    }


def descendants(ancestor: int) -> set[int]:
    children = {pid for pid, parent, _ in _running() if parent == ancestor}
    return children.union(*map(descendants, children))


def have_ended(pids: set[int]) -> bool:
    return pids.isdisjoint(pid for pid, _, _ in _running())


def _running() -> list[tuple[int, int, str]]:
    listing = subprocess.check_output(
        [find_program("ps"), "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True
    )
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    return [
        (int(pid), int(parent), command) for pid, parent, state, command in rows if state[0] != "Z"
    ]
