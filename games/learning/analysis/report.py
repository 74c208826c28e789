"""An analysis as the API gives it."""

from typing import Literal

import msgspec

from games.engine.formats.notation import write_move
from games.engine.shared.move import Move
from games.engine.wording import describe_move
from games.learning.analysis.findings import Findings, Line, Played, Survey, cost_of, most_wasteful
from games.learning.analysis.reasons import drawback_of
from games.solver.results import Verdict


class Prospect(msgspec.Struct):
    """`to_win` is the length of the shortest win found, and null unless `winnable`."""

    verdict: Verdict
    to_win: int | None


class Correction(msgspec.Struct):
    """The better move, its purpose, and what was wrong with the one played."""

    move: Move
    reason: str
    drawback: str | None
    # For a marked move, the win that begins with the better one.
    line: Line | None


class AnalysedMove(Prospect):
    """`verdict` and `to_win` are of the position after it. `cost` is the moves that it wasted.

    A move that leaves par's line for a shorter win has a negative cost.
    """

    move: str
    cost: int | None
    better: str | None
    mark: Literal["lost", "wasted"] | None
    advice: Correction | None
    # The setting that it was played under, which its figures and its line assume.
    autoplay: bool


class Analysis(msgspec.Struct):
    """One entry for each move of the final line. `autoplay` is whether any move had it on.

    In a win with autoplay on throughout, the costs add up to the moves over `par`.
    """

    opening: Prospect
    moves: list[AnalysedMove]
    par: int | None
    # Whether the deal's par is proved: no win takes fewer moves.
    proved: bool
    autoplay: bool


def report(survey: Survey) -> Analysis:
    stretches, par, proved = survey
    moves = [
        _entry(played, findings, number)
        for played, findings in stretches
        for number in range(1, len(played.positions))
    ]
    _keep_worst_marks(moves)
    autoplay = any(played.autoplay for played, _ in stretches)
    return Analysis(prospect_at(stretches[0][1], 0), moves, par, proved, autoplay)


def prospect_at(findings: Findings, number: int) -> Prospect:
    if (to_win := findings.to_win[number]) is not None:
        return Prospect("winnable", to_win)
    is_lost = findings.lost_from is not None and number >= findings.lost_from
    return Prospect("unwinnable" if is_lost else "unknown", None)


def _entry(played: Played, findings: Findings, number: int) -> AnalysedMove:
    before, prospect = played.positions[number - 1], prospect_at(findings, number)
    better, line = findings.better.get(number), findings.marked.get(number)
    advice = None
    if better:
        drawback = drawback_of(played, number, better, line)
        advice = Correction(better, describe_move(before, better), drawback, line)
    return AnalysedMove(
        prospect.verdict,
        prospect.to_win,
        move=write_move(before, played.moves[number - 1]),
        cost=cost_of(findings.to_win, number),
        better=write_move(before, better) if better else None,
        mark=("lost" if number == findings.lost_from else "wasted") if line else None,
        advice=advice,
        autoplay=played.autoplay,
    )


def _keep_worst_marks(moves: list[AnalysedMove]) -> None:
    """Each stretch has marked its own worst moves."""
    costs = {place: move.cost or 0 for place, move in enumerate(moves) if move.mark == "wasted"}
    is_lost = any(move.verdict == "unwinnable" for move in moves)
    for place in costs.keys() - most_wasteful(costs, is_lost=is_lost):
        moves[place].mark = None
