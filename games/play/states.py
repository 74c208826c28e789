"""A game as its devices see it."""

from typing import Any

import msgspec

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.game import Game
from games.engine.shared.rules.position import Position
from games.engine.shared.views import Line, View, view_of
from games.engine.wording import describe_move
from games.play import kinds
from games.play.models import GameRecord, Practice
from games.solver.results import LevelName

UNCHECKED_HINT = phrase("This move looks sensible, but is unchecked: the solver needs the server.")
_PRACTICE_REASONS = {reason.value: reason.label for reason in Practice}


class Advice(msgspec.Struct):
    """What the solver makes of a position. `back_to` is the last move count known to win."""

    verdict: str
    text: str
    back_to: int | None


class State(View, gc=False):
    """A game. While it is paused, it has no cards."""

    id: str
    deal: int | None
    deal_name: str | None
    difficulty: LevelName | None
    unwinnable: bool
    midway: bool
    contest: str | None
    puzzle: kinds.Puzzle | None
    practice: str | None
    advice: Advice | None


class Dealt(State, gc=False):
    """A new game. If its first move would end a streak, `stake` is what `streak/` gives."""

    stake: Any = msgspec.UNSET


class StateMessage(msgspec.Struct, tag="state", gc=False):
    reply_to: str | None
    game: State


class Update(StateMessage, gc=False):
    """With the IDs of the commands applied since the last message, and the line if it is needed."""

    applied: list[str]
    line: Line | None


class ErrorMessage(msgspec.Struct, tag="error"):
    reply_to: str | None
    code: str
    message: str
    game: State


def state_of(record: GameRecord, game: Game, now: int) -> State:
    hidden = (record.is_fork or not game.is_over) and record.number_is_hidden
    hinted = game.hint if game.status == "playing" else None
    return State(  # type: ignore[misc]
        *msgspec.structs.astuple(view_of(game, now)),
        id=record.id,
        deal=None if hidden else record.deal_id,
        deal_name=None if hidden else record.shown_name,
        difficulty=record.level or None,  # type: ignore[arg-type]
        unwinnable=record.unwinnable,
        midway=record.is_midway,
        contest=record.contest or None,
        puzzle=record.kind.puzzle,
        practice=_PRACTICE_REASONS.get(game.practice),
        advice=_advice(game.position, hinted) if hinted else None,
    )


def refused(command_id: str | None, refusal: Refusal, state: State) -> ErrorMessage:
    return ErrorMessage(command_id, refusal.code, refusal.message, state)


def advise(verdict: str, back_to: int | None) -> Advice:
    if verdict == "winnable":
        text = phrase("This position can be won.")
    elif verdict == "unchecked":
        text = UNCHECKED_HINT
    elif verdict == "unknown":
        text = phrase("The solver could not tell whether this position can be won.")
    elif back_to is None:
        text = phrase("This game cannot be won.")
    elif back_to:
        text = phrase(
            "No win is left from here. There was one after move %(number)s.", number=back_to
        )
    else:
        text = phrase("No win is left from here. There was one at the start.")
    return Advice(verdict, text, back_to)


def _advice(position: Position, hinted: events.Hinted) -> Advice:
    if hinted.verdict == "winnable" and hinted.move:
        return Advice(hinted.verdict, describe_move(position, hinted.move), None)
    return advise(hinted.verdict, hinted.back_to)
