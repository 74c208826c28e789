"""The child process: reads calls from its input, and answers each on its output.

It is the only part of a server that loads Numba. It exits when its input closes.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

_NICENESS = 5

_loading = threading.Lock()
_writing = threading.Lock()


class Call(NamedTuple):
    """`function` is written `module:name`, so that the server need not import it."""

    function: str
    arguments: tuple[Any, ...] = ()
    keywords: tuple[tuple[str, Any], ...] = ()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # When memory runs out, Linux is to end this process rather than the server.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    # A hint gets the interpreter back promptly from a less urgent thread.
    sys.setswitchinterval(0.001)
    # Loading Numba makes objects by the hundred thousand, and frees almost none.
    gc.set_threshold(100_000)
    threads: dict[int, ThreadPoolExecutor] = {}
    with suppress(EOFError):
        while True:
            urgency, call = pickle.load(sys.stdin.buffer)
            if urgency not in threads:
                threads[urgency] = ThreadPoolExecutor(1, "", _give_way, (urgency,))
            threads[urgency].submit(_answer, urgency, call)
    os._exit(0)


def _give_way(urgency: int) -> None:
    # Only Linux gives each thread its own priority.
    if sys.platform == "linux":
        os.nice(max(0, urgency) * _NICENESS)


def _answer(urgency: int, call: Call) -> None:
    try:
        with _loading:
            function = resolve_name(call.function)
        answer = pickle.dumps((urgency, function(*call.arguments, **dict(call.keywords)), None))
    except Exception as error:
        answer = pickle.dumps((urgency, None, repr(error)))
    with _writing:
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()
