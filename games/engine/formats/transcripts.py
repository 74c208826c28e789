"""A whole game as text: a title such as ``Deal 617, 2 cells, autoplay off``, then its moves."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine.formats.cells import NAMED_CELLS, read_cells
from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import NotationError, write_line
from games.engine.formats.numbers import LABEL, NUMBER, PASTED_NUMBERS, to_number
from games.engine.phrases import phrase
from games.engine.shared import rules
from games.engine.shared.game import Step
from games.engine.shared.move import Move
from games.engine.shared.rules.position import HOME, STANDARD_CELLS, Position

LONGEST_TRANSCRIPT = 20_000

_MOVES_A_ROW = 10
_AUTOPLAY_OFF = "autoplay off"
_DEAL = re.compile(rf"{LABEL}({NUMBER})\b", re.IGNORECASE)
# As `write_layout` gives it. In any other form, a card such as 2H could be a move.
_LAYOUT = re.compile(r"(?:^(?:Foundations|Freecells):.*\n){0,2}(?:^:.*(?:\n|\Z)){8}", re.MULTILINE)


class Transcript(NamedTuple):
    deal: int | None
    cells: int
    autoplay_off: bool
    # For `read_line`, once the deal's position is known.
    moves: str
    # In place of a deal.
    layout: str | None = None


def read_transcript(text: str) -> Transcript:
    if len(text) > LONGEST_TRANSCRIPT:
        raise NotationError(
            phrase("A pasted line has at most %(most)d characters.", most=LONGEST_TRANSCRIPT)
        )
    layout = _LAYOUT.search(text)
    text = _LAYOUT.sub("\n", text, count=1)
    deals = list(dict.fromkeys(map(to_number, _DEAL.findall(text))))
    if len(deals) > 1:
        raise NotationError(
            phrase(
                "The text names deals %(one)s and %(other)s. Paste one game.",
                one=deals[0],
                other=deals[1],
            )
        )
    try:
        cells = read_cells(text)
    except ValueError as error:
        raise NotationError(error.args[0]) from error
    moves, said_off = re.subn(_AUTOPLAY_OFF, " ", text, flags=re.IGNORECASE)
    moves = NAMED_CELLS.sub(" ", _DEAL.sub(" ", moves))
    return Transcript(
        deals[0] if deals else None,
        cells or STANDARD_CELLS,
        bool(said_off),
        moves,
        layout[0] if layout else None,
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
    is_pasted = deal in PASTED_NUMBERS
    title = ["Layout" if is_pasted else f"Deal {deal}"]
    if (cells := len(dealt.cells)) != STANDARD_CELLS:
        title.append("1 cell" if cells == 1 else f"{cells} cells")
    if not autoplay:
        title.append(_AUTOPLAY_OFF)
    words = write_line(dealt, moves, autoplay=autoplay).split()
    rows = [" ".join(words[at : at + _MOVES_A_ROW]) for at in range(0, len(words), _MOVES_A_ROW)]
    layout = write_layout(dealt).splitlines() if is_pasted else []
    return "\n".join([", ".join(title), *layout, *rows]) + "\n"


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
