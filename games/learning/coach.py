"""Help from the solver: hints, the outlook of a position, and the review of a finished game."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from games.engine import rulings
from games.engine.formats.notation import write_move
from games.engine.shared import events
from games.engine.shared.game import Game, Step
from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position
from games.learning.bisecting import last_winnable
from games.play import states
from games.play.live import registry
from games.play.live.game import LiveGame
from games.play.models import GameRecord, Practice
from games.runtime import limits, metrics
from games.runtime.solving import HINTS, Call, SolverStopped, solver
from games.solver.results import Appraisal, Solution, Verdict

T = TypeVar("T")


class Outlook(states.Advice):
    """Advice on the position at `version`. In a lesson, `losing` has the moves that lose it."""

    version: int
    losing: list[Move]


class Mistake(msgspec.Struct):
    """The move after which no win was left, by its number on the final line."""

    number: int
    written: str
    card: str
    to: str


class Review(msgspec.Struct):
    moves: int
    par: int | None
    # Of the final position.
    verdict: Verdict
    mistake: Mistake | None


async def find_hint(asker: int, game: Game) -> events.Hinted:
    await _charge(asker)
    search = solver.hint_line(asker, game.position, game.autoplay)
    solution = await answer_or(search, Solution("unknown", ()))
    if solution.verdict == "winnable":
        return events.Hinted("winnable", solution.moves[0], plan=solution.moves)
    back_to = await _last_winnable(asker, game.step) if solution.verdict == "unwinnable" else None
    return events.Hinted(solution.verdict, game.sensible_move(), back_to=back_to)


async def require_available(record: GameRecord) -> LiveGame:
    live = await registry.settled(record)
    rulings.require_coachable(live.game)
    return live


async def outlook(record: GameRecord) -> Outlook:
    """The caller has already made the game practice."""
    live = await require_available(record)
    game = live.game
    await _charge(record.player_id)
    asker = record.player_id
    verdict = "winnable" if game.plan else await _verdict(asker, game.position)
    back_to = await _last_winnable(asker, game.step) if verdict == "unwinnable" else None
    advice = states.advise(verdict, back_to)
    warns = record.opened_as == Practice.LESSON and verdict == "winnable"
    losing = await _losing_moves(asker, game) if warns else []
    return Outlook(advice.verdict, advice.text, advice.back_to, game.version, losing)


async def review(record: GameRecord) -> Review:
    live = await registry.settled(record)
    step = live.game.step
    if record.par is None or not step.position.is_won:
        await _charge(record.player_id)
    asker = record.player_id
    par = record.par or (await appraise(asker, record)).par
    verdict = "winnable" if step.position.is_won else await _verdict(asker, step.position)
    mistake = None
    if verdict == "unwinnable" and (last := await _last_winnable(asker, step)) is not None:
        before, after = step.line()[last : last + 2]
        # No move is blamed if the position after the last winnable one is undecided.
        if after.move and await _verdict(asker, after.position) == "unwinnable":
            mistake = Mistake(after.moves, write_move(before.position, after.move), *after.move)
    return Review(step.moves, par, verdict, mistake)


async def appraise(asker: Hashable, record: GameRecord) -> Appraisal:
    search = solver.appraise(asker, record.begin().position)
    return await answer_or(search, Appraisal("unknown", None, None, ()))


async def _last_winnable(asker: int, lost: Step) -> int | None:
    earlier = [step.position for step in lost.line()[:-1]]
    return await last_winnable(earlier, partial(_verdict, asker)) if earlier else None


async def _losing_moves(asker: int, game: Game) -> list[Move]:
    call = Call("games.learning.lessons.pitfalls:losing_moves", (game.position, game.autoplay))
    return await answer_or(solver.ask(HINTS, asker, call, keep=True), [])


async def _verdict(asker: int, position: Position) -> Verdict:
    return await answer_or(solver.verdict(HINTS, asker, position), "unknown")


async def _charge(asker: int) -> None:
    await asyncio.to_thread(limits.SOLVER.charge, asker)


async def answer_or(search: "Future[T]", if_stopped: T) -> T:
    with suppress(SolverStopped), metrics.SOLVER_SECONDS.time():
        return await asyncio.wrap_future(search)
    return if_stopped
