"""Follows a known line beside a game, with no search."""

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.position import CELLS, HOME, Position
from games.learning.analysis.findings import Findings, Line, Played, cost_of


def from_par(played: Played, findings: Findings, par_line: Line) -> Findings:
    """The findings with par's figures for as long as the game keeps to par's line.

    They hold even where a shorter win is known, so the costs of a win add up to its moves over par.
    """
    if not (rests := along(played, par_line)):
        return findings
    leaving = len(rests)
    to_win = [*map(len, rests), *findings.to_win[leaving:]]
    better = {number: move for number, move in findings.better.items() if number > leaving}
    marked = {number: line for number, line in findings.marked.items() if number > leaving}
    cost = cost_of(to_win, leaving) if leaving < len(to_win) else None
    if (cost or 0) > 0 or leaving == findings.lost_from:
        better[leaving] = rests[-1][0]
        if leaving in findings.marked:
            marked[leaving] = rests[-1]
    return Findings(to_win, findings.lost_from, better, marked)


def along(played: Played, par_line: Line) -> list[Line]:
    """What is left of par's line at each position, until a move fails to take just one off it."""
    if not (played.autoplay and par_line):
        return []
    rests = [par_line]
    for move, after in zip(played.moves, played.positions[1:], strict=True):
        line = rests[-1]
        rest = line[1:] if line[:1] == (move,) else adapt(line, after, autoplay=True)
        if rest is None or len(rest) != len(line) - 1:
            break
        rests.append(rest)
    return rests


def adapt(line: Line, position: Position, autoplay: bool) -> Line | None:
    """Follow a line from a position that it was not made for. None unless it wins from there."""
    followed = []
    for card, to in line:
        if _is_over(position, autoplay):
            break
        pile = position.locate(card)[0]
        if pile in (HOME, to) or (pile in CELLS and to in CELLS):
            continue
        legal = rules.options(position, card).legal.get(card, [])
        alike = [
            each for each in legal if (each in CELLS, each == HOME) == (to in CELLS, to == HOME)
        ]
        if not alike:
            return None
        followed.append(Move(card, to if to in alike else alike[0]))
        position, _ = rules.play(position, followed[-1], autoplay)
    return tuple(followed) if _is_over(position, autoplay) else None


def _is_over(position: Position, autoplay: bool) -> bool:
    """Without autoplay, Finish costs no move."""
    return position.is_won if autoplay else rules.is_trivial(position)
