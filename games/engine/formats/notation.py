"""Standard notation: source then destination (``3a``, ``8h``), with autoplay left out.

A run into an empty column adds ``v`` and its length in hexadecimal (``48v3``).
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine.move import Move
from games.engine.rules import is_trivial, options, play
from games.engine.rules.position import COLUMNS, HOME, Pile, Position
from games.engine.wording import explain_refusal

MOST_MOVES = 2_000
# Published lines omit run lengths, so several readings are followed at once.
MOST_POSITIONS = 4_000

_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-d]))?")
_SEPARATORS = re.compile(r"[\s,;.\ufeff]+")
# Every repeat is bounded or possessive, so that no text makes it backtrack.
_TITLE = re.compile(
    r"[^\n#]{0,80}?(?:(?:deal|game)\s*+#?|#)\s*+([0-9]{1,15})\b:?(.*)", re.IGNORECASE
)


class NotationError(ValueError):
    pass


class Line(NamedTuple):
    moves: tuple[Move, ...]
    autoplay: bool


class _Written(NamedTuple):
    text: str
    source: Pile
    to: Pile
    length: int | None


class _IllegalMove(NotationError):
    def __init__(self, place: int, written: _Written, reason: str) -> None:
        super().__init__(f"Move {place}, “{written.text}”, is illegal. {reason}")
        self.place = place


def write_move(position: Position, move: Move) -> str:
    source, run = position.locate(move.card)
    into_empty = move.to in COLUMNS and not position.cards_in(move.to)
    return source + move.to + (f"v{len(run):x}" if into_empty and len(run) > 1 else "")


def write_line(position: Position, moves: Iterable[Move], *, autoplay: bool = True) -> str:
    written = []
    for move in moves:
        written.append(write_move(position, move))
        position, _ = play(position, move, autoplay=autoplay)
    return " ".join(written)


def split_title(text: str) -> tuple[int | None, str]:
    """Take the number from a first line such as ``Deal 617`` or ``#617``, if there is one."""
    text = text.lstrip("\ufeff").strip()
    title = _TITLE.match(text)
    if not title:
        return None, text
    moves_follow = not _MOVE.sub("", _SEPARATORS.sub("", title[2].lower()))
    return int(title[1]), text[title.start(2) if moves_follow else title.end() :]


def read_line(position: Position, text: str, *, autoplay_off: bool = False) -> Line:
    """The moves of a written line, with or without autoplay. A reading that wins is preferred."""
    written = _split(text)
    unfinished: list[Line] = []
    errors: list[_IllegalMove] = []
    for autoplay in (False,) if autoplay_off else (True, False):
        try:
            endings = _follow(position, written, autoplay=autoplay)
        except _IllegalMove as error:
            errors.append(error)
            continue
        for ending, moves in endings.items():
            if is_trivial(ending):
                return Line(moves, autoplay)
            unfinished.append(Line(moves, autoplay))
    if unfinished:
        return unfinished[0]
    raise max(errors, key=lambda error: error.place)


def _split(text: str) -> list[_Written]:
    packed = _SEPARATORS.sub("", text.lower())
    written: list[_Written] = []
    offset = 0
    while offset < len(packed):
        match = _MOVE.match(packed, offset)
        if not match:
            raise NotationError(
                f"Move {len(written) + 1}, “{packed[offset : offset + 2]}”, is not a move. "
                "Write a source and a destination: 1 to 8, a to d, or h."
            )
        if len(written) == MOST_MOVES:
            raise NotationError(f"A line has at most {MOST_MOVES:,} moves.")
        length = int(match[3], 16) if match[3] else None
        written.append(_Written(match[0], match[1], match[2], length))
        offset = match.end()
    return written


def _follow(
    start: Position, written: list[_Written], *, autoplay: bool
) -> dict[Position, tuple[Move, ...]]:
    readings: dict[Position, tuple[Move, ...]] = {start: ()}
    work = 0
    for place, step in enumerate(written, 1):
        work += len(readings)
        if work > MOST_POSITIONS:
            raise NotationError(
                f"By move {place} the line can be read in too many ways. "
                "Give the length of each run into an empty column, as in 48v3."
            )
        following: dict[Position, tuple[Move, ...]] = {}
        for position, moves in readings.items():
            for move in _meanings(position, step):
                following.setdefault(play(position, move, autoplay=autoplay)[0], (*moves, move))
        if not following:
            raise _IllegalMove(place, step, _explain(next(iter(readings)), step))
        readings = following
    return readings


def _meanings(position: Position, step: _Written) -> Iterator[Move]:
    if step.source == HOME or not (cards := position.cards_in(step.source)):
        return
    legal = options(position, cards[-1]).legal
    for length, card in enumerate(reversed(cards), 1):
        if step.length in (None, length) and step.to in legal.get(card, ()):
            yield Move(card, step.to)


def _explain(position: Position, step: _Written) -> str:
    if step.source == HOME:
        return "A card never leaves a foundation."
    cards = position.cards_in(step.source)
    length = step.length or 1
    if not cards:
        return "That pile is empty."
    if step.length and (
        length > len(cards) or any(_meanings(position, step._replace(length=None)))
    ):
        return f"No run of {length} can make that move."
    return explain_refusal(position, cards[-length], step.to)
