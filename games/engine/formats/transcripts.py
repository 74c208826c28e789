"""A whole game as text: a title such as ``Deal 617, 2 cells, autoplay off``, then its moves."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine.formats.notation import NotationError, write_line
from games.engine.formats.numbers import LABEL, NUMBER, to_number
from games.engine.phrases import phrase
from games.engine.shared import rules
from games.engine.shared.game import Step
from games.engine.shared.move import Move
from games.engine.shared.rules.position import HOME, STANDARD_CELLS, Position

LONGEST_TRANSCRIPT = 20_000

_MOVES_A_ROW = 10
_AUTOPLAY_OFF = "autoplay off"
_DEAL = re.compile(rf"{LABEL}({NUMBER})\b", re.IGNORECASE)
# "2 cells", "Free cells: 2", or FreeCell Pro's "Att.:1 NumFcs=2".
_CELLS = re.compile(
    r"\b([0-9]{1,2}) (?:free ?)?cells?\b"
    r'|\b(?:att\w*+\.?: ?[0-9]++ ++)?(?:numfcs|(?:free ?)?cells)"? ?(?:= ?|: ?(?![0-9]{2}))'
    r"([0-9]{1,2})\b(?![.)] ?\w| ?[-→>]| [1-8a-dhf]\b)",
    re.IGNORECASE,
)


class Transcript(NamedTuple):
    deal: int | None
    cells: int
    autoplay_off: bool
    # For `read_line`, once the deal's position is known.
    moves: str


def read_transcript(text: str) -> Transcript:
    if len(text) > LONGEST_TRANSCRIPT:
        raise NotationError(
            phrase("A pasted line has at most %(most)d characters.", most=LONGEST_TRANSCRIPT)
        )
    deals = list(dict.fromkeys(map(to_number, _DEAL.findall(text))))
    if len(deals) > 1:
        raise NotationError(
            phrase(
                "The text names deals %(one)s and %(other)s. Paste one game.",
                one=deals[0],
                other=deals[1],
            )
        )
    cells = {int(before or after) for before, after in _CELLS.findall(text)}
    if len(cells) > 1 or not cells <= set(range(1, STANDARD_CELLS + 1)):
        raise NotationError(
            phrase("A game has one number of free cells, from 1 to %(most)s.", most=STANDARD_CELLS)
        )
    moves, said_off = re.subn(_AUTOPLAY_OFF, " ", text, flags=re.IGNORECASE)
    moves = _CELLS.sub(" ", _DEAL.sub(" ", moves))
    return Transcript(
        deals[0] if deals else None, min(cells, default=STANDARD_CELLS), bool(said_off), moves
    )


def write_transcript(deal: int, dealt: Position, lead_in: Sequence[Move], last: Step) -> str:
    """``lead_in`` takes the deal to where the game began, with autoplay written out."""
    steps = last.line()
    by_hand = _without_autoplay(dealt, lead_in)
    autoplay = by_hand is not None and all(_is_autoplayed(*pair) for pair in pairwise(steps))
    if autoplay:
        moves = [*(by_hand or ()), *(step.move for step in steps if step.move)]
    else:
        moves = [*lead_in, *every_move(last)]
        if last.position.is_won:
            # A reader finishes a game that needs only safe moves, and counts none of them.
            del moves[len(moves) - len(last.sent_home) :]
    title = [f"Deal {deal}"]
    if (cells := len(dealt.cells)) != STANDARD_CELLS:
        title.append("1 cell" if cells == 1 else f"{cells} cells")
    if not autoplay:
        title.append(_AUTOPLAY_OFF)
    words = write_line(dealt, moves, autoplay=autoplay).split()
    rows = [" ".join(words[at : at + _MOVES_A_ROW]) for at in range(0, len(words), _MOVES_A_ROW)]
    return "\n".join([", ".join(title), *rows]) + "\n"


def every_move(last: Step) -> list[Move]:
    """The line that reaches a step, with autoplay written out."""
    moves = []
    for step in last.line():
        moves += [step.move] if step.move else []
        moves += [Move(card, HOME) for card in step.sent_home]
    return moves


def _without_autoplay(position: Position, written_out: Sequence[Move]) -> list[Move] | None:
    """None if autoplay would not have made the other moves."""
    by_hand, rest = [], iter(written_out)
    for move in rest:
        by_hand.append(move)
        position, sent_home = rules.play(position, move, autoplay=True)
        if any(next(rest, None) != (card, HOME) for card in sent_home):
            return None
    return by_hand


def _is_autoplayed(before: Step, after: Step) -> bool:
    assert after.move
    return rules.play(before.position, after.move, autoplay=True)[0] == after.position
