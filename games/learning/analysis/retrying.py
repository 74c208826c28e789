"""Judges a player's second try at one of their moves."""

from collections.abc import Hashable

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position
from games.engine.wording import explain_refusal
from games.learning.analysis.findings import Findings, Played, Survey
from games.learning.analysis.reasons import drawback_of
from games.learning.analysis.report import Prospect, prospect_at
from games.learning.coach import answer_or
from games.runtime.solving import ANALYSES, Call, solver
from games.solver.results import Shortest


class Judgement(Prospect):
    """Of the position after the try. `cost` is how many moves it is short of the better one.

    `drawback` is what is wrong with a try that is not `good`, where that can be put in words.
    """

    good: bool
    cost: int | None
    drawback: str | None


async def judge(survey: Survey, asked: int, move: Move, asker: Hashable) -> Judgement:
    """In place of the move that lost, any move that keeps a win is good."""
    played, findings, number = _locate(survey, asked)
    before, target = played.positions[number - 1], findings.to_win[number - 1]
    if target is None:
        raise Refusal(
            "not_allowed", phrase("No win is known from before move %(number)s.", number=asked)
        )
    if not rules.is_legal(before, move):
        raise Refusal("illegal_move", explain_refusal(before, *move))
    after, _ = rules.play(before, move, played.autoplay)
    if after == played.positions[number]:
        prospect = prospect_at(findings, number)
    elif move == findings.better.get(number):
        prospect = Prospect("winnable", target - 1)
    else:
        arguments = after, played.autoplay, findings.marked.get(number, ())
        call = Call("games.learning.analysis.searching:best_line", arguments)
        search = solver.ask(ANALYSES, asker, call, keep=True)
        verdict, line, _ = await answer_or(search, Shortest("unknown", ()))
        prospect = Prospect(verdict, len(line) if verdict == "winnable" else None)
    cost = None if prospect.to_win is None else max(0, prospect.to_win + 1 - target)
    good = cost is not None and (cost == 0 or number == findings.lost_from)
    drawback = None if good else _drawback(played, findings, number, move, after)
    return Judgement(prospect.verdict, prospect.to_win, good, cost, drawback)


def _drawback(
    played: Played, findings: Findings, number: int, move: Move, after: Position
) -> str | None:
    if after == played.positions[number]:
        return phrase("It is the move that was played in the game.")
    better = findings.better.get(number)
    tried = Played(
        (*played.positions[:number], after), (*played.moves[: number - 1], move), played.autoplay
    )
    return drawback_of(tried, number, better, findings.marked.get(number)) if better else None


def _locate(survey: Survey, asked: int) -> tuple[Played, Findings, int]:
    """A move's stretch, and its number there."""
    number = asked
    for played, findings in survey.stretches:
        if 1 <= number <= len(played.moves):
            return played, findings, number
        number -= len(played.moves)
    raise Refusal("malformed", phrase("That game has no move %(number)s.", number=asked))
