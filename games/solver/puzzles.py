"""Mines "Win in N" puzzles from real deals: python -m games.solver.puzzles FILE

A puzzle is a position near the end of a short winning line. It is kept if exhaustive search proves
that it needs N moves, few first moves work, and the obvious clicks do not.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

from games.engine.formats.notation import write_line
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import RANK, SUIT
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import CELLS, COLUMNS, HOME, Position
from games.solver import api
from games.solver.core.lines import after
from games.solver.tools.data_files import Row, with_progress, write_rows

HEADER = ("number", "deal", "moves", "lead_in", "answer")
# A puzzle gives away how to win its deal, so these lie apart from those that are dealt for a rank.
FIRST_DEAL = 1_500_001
LENGTHS = range(3, 11)
PUZZLES_FOR_EACH = 150

MOST_WORKING_MOVES = 2
FEWEST_FAILING_MOVES = 6


class Puzzle(NamedTuple):
    deal: int
    lead_in: tuple[Move, ...]
    position: Position
    answer: tuple[Move, ...]
    # Of the first moves.
    share_that_work: float

    @property
    def difficulty(self) -> tuple[int, float]:
        """By length, and then by how many cards a player must search for each move that works."""
        return len(self.answer), (52 - self.position.cards_home) / self.share_that_work


def mine(each: int = PUZZLES_FOR_EACH) -> Iterator[Puzzle]:
    """So many puzzles of each length, and at most one from a deal."""
    wanted = Counter(dict.fromkeys(LENGTHS, each))
    for number in count(FIRST_DEAL):
        if not (lengths := [length for length, left in wanted.most_common() if left]):
            return
        if puzzle := puzzle_from(number, lengths):
            wanted[len(puzzle.answer)] -= 1
            yield puzzle


def puzzle_from(number: int, lengths: list[int]) -> Puzzle | None:
    """A deal's puzzle of the first of these lengths that gives one."""
    line = api.solve(deal(number), budget=api.INTERACTIVE_BUDGET).moves
    positions = list(accumulate(line, after, initial=deal(number)))
    for length in lengths:
        if length >= len(line):
            continue
        position = positions[-length - 1]
        if obvious_clicks_win(position, length):
            continue
        if api.line_within(position, length - 1).verdict != "unwinnable":
            continue
        if share := _share_that_work(position, length):
            return Puzzle(number, line[:-length], position, line[-length:], share)
    return None


def first_moves(position: Position) -> list[Move]:
    """The legal moves that change something, counting empty cells as one, and empty columns too."""
    moves = {}
    for card, piles in rules.options(position).legal.items():
        source, run = position.locate(card)
        for pile in piles:
            if pile == HOME or position.cards_in(pile):
                moves[card, pile] = Move(card, pile)
            elif pile in CELLS and source in COLUMNS:
                moves.setdefault((card, "cell"), Move(card, pile))
            elif pile in COLUMNS and (source in CELLS or run != position.cards_in(source)):
                moves.setdefault((card, "column"), Move(card, pile))
    return list(moves.values())


def obvious_clicks_win(position: Position, moves: int) -> bool:
    """Whether a player who always makes one of the most obvious clicks can win in so many moves."""
    reached = {position}
    for _ in range(moves):
        reached = {after(each, click) for each in reached for click in obvious_clicks(each)}
        if any(each.is_won for each in reached):
            return True
    return False


def obvious_clicks(position: Position) -> list[Move]:
    """Those that send most cards home or, if none does, that dig nearest to a card that could."""
    found = rules.options(position)
    clicks = [Move(card, pile) for card in found.legal if (pile := rules.destination(found, card))]
    appeal = {click: _appeal(after(position, click)) for click in clicks}
    best = max(appeal.values(), default=None)
    return [click for click in clicks if appeal[click] == best]


def _appeal(position: Position) -> tuple[int, int]:
    """The cards that are home, and then how few cards cover those that can go home next."""
    covering = sum(
        depth
        for column in position.columns
        for depth, card in enumerate(reversed(column))
        if RANK[card] == position.foundations[SUIT[card]] + 1
    )
    return position.cards_home, -covering


def _share_that_work(position: Position, length: int) -> float | None:
    """None if too many first moves work, or an obvious one does, or a search is undecided."""
    moves, obvious, working = first_moves(position), obvious_clicks(position), 0
    for move in sorted(moves, key=lambda move: move not in obvious):
        verdict = api.line_within(after(position, move), length - 1).verdict
        if verdict == "unwinnable":
            continue
        working += 1
        if verdict == "unknown" or move in obvious or working > MOST_WORKING_MOVES:
            return None
    return working / len(moves) if len(moves) - working >= FEWEST_FAILING_MOVES else None


def puzzle_row(number: int, puzzle: Puzzle) -> Row:
    lead_in = write_line(deal(puzzle.deal), puzzle.lead_in)
    answer = write_line(puzzle.position, puzzle.answer)
    return str(number), str(puzzle.deal), str(len(puzzle.answer)), lead_in, answer


def main() -> None:
    parser = argparse.ArgumentParser(description="Mine puzzles and write them as CSV.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--each", type=int, default=PUZZLES_FOR_EACH, help="puzzles of each length")
    arguments = parser.parse_args()
    mined = with_progress(mine(arguments.each), "Mining", arguments.each * len(LENGTHS))
    puzzles = sorted(mined, key=lambda puzzle: puzzle.difficulty)
    rows = [puzzle_row(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    write_rows(arguments.file, HEADER, rows)


if __name__ == "__main__":
    main()
