"""A finished game or a pasted line as frames to watch."""

from itertools import accumulate, pairwise
from typing import TypeAlias

import msgspec

from games.deals import picking
from games.engine import events, rules
from games.engine.formats import notation
from games.engine.formats.numbers import read_number
from games.engine.formats.transcripts import read_transcript, write_transcript
from games.engine.game import Game, Step
from games.engine.move import Move
from games.engine.refusal import Refusal
from games.play import states
from games.play.live import log
from games.play.models import GameRecord
from games.runtime.timestamps import to_ms

# As a program gives it, or as a player typed it.
DealNumber: TypeAlias = int | str

_PASTED_PACE_MS = 800


class PastedLine(msgspec.Struct, forbid_unknown_fields=True):
    """`deal` may be left out where the text begins with a line such as `Deal 617`."""

    moves: str
    deal: DealNumber | None = None
    # Stop at an illegal move, and do not refuse the line.
    partial: bool = False


class Frame(states.Layout):
    elapsed_ms: int
    moves: int
    # A move in standard notation, or "undo", "redo" or "finish". Empty for the opening.
    label: str
    sent_home: tuple[str, ...]


class Replay(msgspec.Struct):
    deal: int
    deal_name: str | None
    difficulty: str | None
    player: str | None
    status: str
    frames: list[Frame]
    # Why a `partial` line stops before its end.
    fault: str | None = None


def require_finished(record: GameRecord) -> GameRecord:
    # A replay of a paused game would show its cards with the clock stopped.
    if not record.ended_at:
        raise Refusal("not_finished", "That game is still being played.")
    return record


def read_history(record: GameRecord) -> list[Game]:
    return _history(record.begin(), log.read_events(record.pk))


def number_of(given: DealNumber) -> int:
    try:
        return given if isinstance(given, int) else read_number(given)
    except ValueError as error:
        raise Refusal("malformed", str(error)) from error


def read_pasted(pasted: PastedLine) -> tuple[GameRecord, list[Game], str | None]:
    """The line as the history of a game that is never saved, and why it stops short."""
    try:
        record, line, fault = _read_line(pasted)
    except notation.NotationError as error:
        raise Refusal("malformed", str(error)) from error
    record.autoplay = line.autoplay
    start = to_ms(record.started_at)
    moved = [
        events.Event(start + place * _PASTED_PACE_MS, events.Moved(*move))
        for place, move in enumerate(line.moves, 1)
    ]
    history = _history(record.begin(), moved)
    if not ((last := history[-1]).is_over or fault) and rules.is_trivial(last.position):
        history.append(
            last.after(events.Event(last.changed_at + _PASTED_PACE_MS, events.Finished()))
        )
    return record, history, fault


def replay_of(record: GameRecord, history: list[Game], player: str | None) -> Replay:
    frames = [_frame(history[0], "")]
    frames += [_frame(game, _label(before, game)) for before, game in pairwise(history)]
    status = record.status if record.ended_at else history[-1].status
    return Replay(
        record.deal_id, record.deal_name or None, record.level or None, player, status, frames
    )


def export(record: GameRecord, step: Step) -> str:
    return write_transcript(record.deal_id, record.dealt, record.lead_in_moves, step)


def _read_line(pasted: PastedLine) -> tuple[GameRecord, notation.Line, str | None]:
    """Also why the line stops short, if it does."""
    transcript = read_transcript(pasted.moves)
    number = transcript.deal if pasted.deal is None else number_of(pasted.deal)
    if number is None:
        raise Refusal("malformed", "Give the deal's number.")
    if transcript.deal not in (None, number):
        message = f"The text is headed deal {transcript.deal}, but you gave {number}."
        raise Refusal("malformed", message)
    record = GameRecord.on_deal(picking.by_number(number), cells=transcript.cells)
    try:
        off = transcript.autoplay_off
        return record, notation.read_line(record.dealt, transcript.moves, autoplay_off=off), None
    except notation.IllegalMove as error:
        if not pasted.partial:
            raise
        return record, error.legal, str(error)


def _history(opening: Game, happened: list[events.Event]) -> list[Game]:
    """The opening, and the game after each event that moved cards."""
    games = accumulate(happened, Game.after, initial=opening)
    return [opening, *(game for before, game in pairwise(games) if game.step is not before.step)]


def _label(before: Game, game: Game) -> str:
    match game.last:
        case events.Moved(card, to):
            return notation.write_move(before.position, Move(card, to))
        case events.Redone():
            return "redo"
        case events.Finished():
            return "finish"
        case _:
            return "undo"


def _frame(game: Game, label: str) -> Frame:
    position = game.position
    return Frame(
        position.columns,
        position.cells,
        states.foundations_of(position),
        game.clock.elapsed(game.changed_at),
        game.step.moves,
        label,
        () if label == "undo" else game.step.sent_home,
    )
