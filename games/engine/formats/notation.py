"""Standard notation: source then destination (``3a``, ``8h``), with autoplay left out.

A run into an empty column adds ``v`` and its length in hexadecimal (``48v3``).
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine.phrases import phrase
from games.engine.shared.move import Move
from games.engine.shared.rules import is_trivial, options, play
from games.engine.shared.rules.position import COLUMNS, HOME, Pile, Position
from games.engine.wording import explain_refusal

MOST_MOVES = 2_000
# Published lines omit run lengths, so several readings are followed at once.
MOST_POSITIONS = 4_000

# Some write f, for foundation, in place of h.
_MOVE = re.compile(r"([1-8a-dhf])([1-8a-dhf])(?:v([1-9a-d]))?")
_MOVES = re.compile(f"(?:{_MOVE.pattern})++")
_WORD = re.compile(r"""[^\s,;.:|/"'`*(){}\[\]\ufeff]+""")
# "3 a", "3-a" or "3→a".
_SPREAD_MOVE = re.compile(r"(?<![\w/:-])([1-8a-dh]) ?(?:-?>|[-→ ]) ?([1-8a-dhf])(?![\w/:-])")
_PLACE = re.compile(r"(?<!\w)([0-9]{1,4})[.):](?=[ \t]*+\w)")
# "Winnable in 52 moves", "Time: 12:34", and fc-solve's closing figures.
_FIGURE = re.compile(
    r"\b[0-9]++ (?:moves?|states)\b|\b(?:checked is|time:|score:) [0-9]++(?::[0-9]{2}){0,2}\b"
    r"|^moves: [0-9]++(?= *+[\r\n]++\w++ \w)",
    re.MULTILINE,
)
_DATE = re.compile(r"\b(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{4})\b")
_PROSE = re.compile(r"[^\W\d_]{3}")


class NotationError(ValueError):
    pass


class WrittenLine(NamedTuple):
    moves: tuple[Move, ...]
    autoplay: bool


class _Written(NamedTuple):
    text: str
    source: Pile
    to: Pile
    length: int | None


class IllegalMove(NotationError):
    def __init__(self, legal: WrittenLine, written: _Written, reason: str) -> None:
        super().__init__(
            phrase(
                "Move %(number)s, “%(text)s”, is illegal. %(reason)s",
                number=len(legal.moves) + 1,
                text=written.text,
                reason=reason,
            )
        )
        # The moves before this one.
        self.legal = legal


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


def read_line(position: Position, text: str, *, autoplay_off: bool = False) -> WrittenLine:
    """The moves of a written line, with or without autoplay. A reading that wins is preferred."""
    written = _split(text)
    unfinished: list[WrittenLine] = []
    errors: list[IllegalMove] = []
    for autoplay in (False,) if autoplay_off else (True, False):
        try:
            endings = _follow(position, written, autoplay=autoplay)
        except IllegalMove as error:
            errors.append(error)
            continue
        for ending, moves in endings.items():
            if is_trivial(ending):
                return WrittenLine(moves, autoplay)
            unfinished.append(WrittenLine(moves, autoplay))
    if unfinished:
        return unfinished[0]
    raise max(errors, key=lambda error: len(error.legal.moves))


def _split(text: str) -> list[_Written]:
    text = _without_places(_DATE.sub(" ", _FIGURE.sub(" ", text.lower())))
    written: list[_Written] = []
    for word in _move_words(_SPREAD_MOVE.sub(r"\1\2", text)):
        moves = _MOVES.match(word)
        for match in _MOVE.finditer(moves[0] if moves else ""):
            source, to = (pile.replace("f", HOME) for pile in match.group(1, 2))
            written.append(_Written(match[0], source, to, int(match[3], 16) if match[3] else None))
        if rest := word[moves.end() if moves else 0 :]:
            raise NotationError(
                phrase(
                    "Move %(number)s, “%(text)s”, is not a move. Write a source and a "
                    "destination: 1 to 8, a to d, or h.",
                    number=len(written) + 1,
                    text=rest[:20],
                )
            )
        if len(written) > MOST_MOVES:
            raise NotationError(phrase("A line has at most %(most)d moves.", most=MOST_MOVES))
    if not written and _PROSE.search(text):
        raise NotationError(phrase("There are no moves here. Write them as in 3a 32 7b."))
    return written


def _without_places(text: str) -> str:
    """Take out "1.", "2." and so on, where they count up from 1."""
    passages: list[str] = []
    start = 0
    for match in _PLACE.finditer(text):
        if int(match[1]) == len(passages) + 1:
            passages.append(text[start : match.start()])
            start = match.end()
    return "\n".join([*passages, text[start:]])


def _move_words(text: str) -> Iterator[str]:
    """Every word but those of prose: a line, a label or a bracket with words and no move in it."""
    for passage in re.split(r"[\r\n:()\[\]]", text):
        words = [word for word in _WORD.findall(passage) if any(map(str.isalnum, word))]
        if not _PROSE.search(passage) or any(map(_could_be_moves, words)):
            yield from words


def _could_be_moves(word: str) -> bool:
    moves = _MOVES.match(word)
    # Nor is a long string of moves with a typo in it.
    return moves is not None and (moves[0] == word or len(moves[0]) > 5)


def _follow(
    start: Position, written: list[_Written], *, autoplay: bool
) -> dict[Position, tuple[Move, ...]]:
    readings: dict[Position, tuple[Move, ...]] = {start: ()}
    work = 0
    for place, step in enumerate(written, 1):
        work += len(readings)
        if work > MOST_POSITIONS:
            raise NotationError(
                phrase(
                    "By move %(place)s the line can be read in too many ways. Give the length of "
                    "each run into an empty column, as in 48v3.",
                    place=place,
                )
            )
        following: dict[Position, tuple[Move, ...]] = {}
        for position, moves in readings.items():
            for move in _meanings(position, step):
                following.setdefault(play(position, move, autoplay=autoplay)[0], (*moves, move))
        if not following:
            position, moves = next(iter(readings.items()))
            raise IllegalMove(WrittenLine(moves, autoplay), step, _explain(position, step))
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
        return phrase("A card never leaves a foundation.")
    cards = position.cards_in(step.source)
    length = step.length or 1
    if not cards:
        return phrase("That pile is empty.")
    if step.length and (
        length > len(cards) or any(_meanings(position, step._replace(length=None)))
    ):
        return phrase("No run of %(length)s can make that move.", length=length)
    return explain_refusal(position, cards[-length], step.to)
