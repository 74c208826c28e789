"""What one long piece of work costs someone else who is playing."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

from benchmarks.figures import seconds_of
from tests.harness.client import Client
from tests.harness.server import Server


def beside_moves(server: Server, work: Callable[[], object]) -> str:
    mover, delays, done = Client(server.url), [], threading.Event()
    socket = mover.sit(mover.new_game())

    def move() -> None:
        for cell in cycle("ab"):
            delays.append(seconds_of(partial(socket.do, "move", card="6S", to=cell)))
            if done.wait(0.02):
                return

    with ThreadPoolExecutor(1) as thread:
        moving = thread.submit(move)
        time.sleep(0.1)
        try:
            seconds = seconds_of(work)
        finally:
            done.set()
    moving.result()
    return f"{seconds:.2f} s; the slowest move beside it {max(delays) * 1000:.0f} ms"
