"""The puzzles that ship with the site, numbered from 1, easiest first."""

import csv
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from games.engine.formats.notation import read_line
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import HOME, Position
from games.play import kinds
from games.play.kinds import PuzzleOpening

FILE = Path(__file__).parents[1] / "puzzles.csv"


class Puzzle(NamedTuple):
    opening: PuzzleOpening
    position: Position
    answer: tuple[Move, ...]


def count() -> int:
    return len(_rows())


@lru_cache(256)
def puzzle(number: int) -> Puzzle:
    if not 1 <= number <= count():
        raise Refusal("not_found", phrase("Puzzles are numbered from 1 to %(last)d.", last=count()))
    deal_number, length, written = _rows()[number - 1]
    position, lead_in = deal(deal_number), []
    moves = read_line(position, written).moves
    for move in moves[:-length]:
        position, sent_home = rules.play(position, move, autoplay=True)
        lead_in += [move, *(Move(card, HOME) for card in sent_home)]
    opening = PuzzleOpening(kinds.Puzzle(number, length), deal_number, lead_in)
    return Puzzle(opening, position, moves[-length:])


@cache
def _rows() -> list[tuple[int, int, str]]:
    with FILE.open(newline="") as file:
        return [
            (int(row["deal"]), int(row["moves"]), f"{row['lead_in']} {row['answer']}")
            for row in csv.DictReader(file)
        ]
