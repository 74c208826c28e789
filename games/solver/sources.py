"""What `freecell solve` is asked to solve: deal numbers, ranges and board files."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from games.engine.boards import BoardError, read_board
from games.engine.numbers import parse_range
from games.engine.position import Position

_LARGEST_BOARD = 100_000
_NUMBERS = re.compile(r"[#\d\s,–-]*\d[#\d\s,–-]*")
_THOUSANDS = re.compile(r"\b\d{1,3}(,\d{3})+\b(?!,)")


class Sources(NamedTuple):
    boards: list[Position]
    deals: list[range]


def read_sources(words: Iterable[str]) -> Sources:
    """Raises ValueError, with a message for the user, at the first word that cannot be read."""
    sources = Sources([], [])
    for word in words:
        if not _NUMBERS.fullmatch(word):
            sources.boards.append(_read_board_file(word))
        elif _THOUSANDS.search(word):
            raise ValueError(
                f"“{word}” can be read two ways. "
                "Write numbers without commas, and put spaces between deals."
            )
        else:
            sources.deals.extend(parse_range(part) for part in word.split(",") if part.strip())
    return sources


def _read_board_file(name: str) -> Position:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(_LARGEST_BOARD + 1)
        if len(content) > _LARGEST_BOARD:
            raise BoardError("It is too large to be one board.")
        return read_board(content.decode())
    except FileNotFoundError:
        message = f"“{name}” is not a deal number, a range such as 1-500, or a file that exists."
    except OSError as error:
        message = f"{name}: {error.strerror}."
    except UnicodeDecodeError:
        message = f"{name}: It is not UTF-8 text. Save it as UTF-8."
    except BoardError as error:
        message = f"{name}: {error}"
    raise ValueError(message)
