"""What the commands that take DEALS share: their arguments, a progress bar, and a closed pipe."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_NUMBERS = re.compile(r"[#\d\s,–-]*\d[#\d\s,–-]*")


def is_numbers(word: str) -> bool:
    """Any other argument names a file, or standard input."""
    return bool(_NUMBERS.fullmatch(word))


@contextmanager
def open_argument(word: str) -> Iterator[IO[bytes]]:
    try:
        with sys.stdin.buffer if word == "-" else Path(word).open("rb") as file:
            yield file
    except FileNotFoundError as error:
        message = "It is not a deal number, a range such as 1-500, or a file that exists."
        raise ValueError(message) from error
    except OSError as error:
        raise ValueError(f"{error.strerror}.") from error


def progress_bar(*, wanted: bool = True) -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (wanted and sys.stderr.isatty()),
    )


@contextmanager
def until_pipe_closes() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # As with `| head`. Python would complain again when it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
