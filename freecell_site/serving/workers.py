"""Several server processes on one listening socket, each restarted if it dies."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore

from games.runtime.processes import exit_with_parent

_LONGEST_EXIT_SECONDS = 3

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    from prometheus_client.multiprocess import mark_process_dead

    context = multiprocessing.get_context("spawn")
    ready = context.Semaphore(0)
    workers: list[BaseProcess] = []

    def start() -> BaseProcess:
        worker = context.Process(target=_work, args=(listener, ready))
        worker.start()
        return worker

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="freecell-metrics-") as shared_metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared_metrics
        try:
            workers += [start() for _ in range(count)]
            if not all(ready.acquire(timeout=60) for _ in workers):
                sys.exit("A worker did not start.")
            on_ready()
            while wait([worker.sentinel for worker in workers]):
                time.sleep(1)
                for index, worker in enumerate(workers):
                    if not worker.is_alive():
                        logger.warning(
                            "Worker %s ended (%s). Restarting.", worker.pid, worker.exitcode
                        )
                        mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                        workers[index] = start()
        finally:
            for worker in workers:
                worker.terminate()
            for worker in workers:
                worker.join(10)
                if worker.is_alive():
                    logger.warning("Worker %s did not stop. Killing it.", worker.pid)
                    worker.kill()


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Run one worker in this process."""
    from freecell_site.serving import server

    server.run(listener, on_ready)
    # Collecting thousands of closed sockets at exit would keep the next server waiting.
    gc.freeze()
    # At exit, Python would wait for ever for a thread that is stuck, as on a hung database.
    deadline = threading.Timer(_LONGEST_EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    # Django is set up by now.
    from freecell_site.serving import periodic

    periodic.finish()


def _work(listener: socket.socket, ready: Semaphore) -> None:
    exit_with_parent()
    serve(listener, ready.release)
