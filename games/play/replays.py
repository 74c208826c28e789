"""A finished game or a pasted line as frames to watch, and a game as written notation."""

from itertools import accumulate, pairwise
from typing import Annotated

import msgspec

from games.deals import picking
from games.engine import events, rules
from games.engine.formats import notation
from games.engine.game import Game, Step
from games.engine.move import Move
from games.engine.refusal import Refusal
from games.engine.rules.position import HOME
from games.play import states
from games.play.live import log
from games.play.models import GameRecord
from games.runtime.timestamps import to_ms

DealNumber = Annotated[int, msgspec.Meta(ge=0, le=2**53)]

_LONGEST_PASTE = 20_000
_PASTED_PACE_MS = 800
_AUTOPLAY_OFF = "autoplay off"


class PastedLine(msgspec.Struct, forbid_unknown_fields=True):
    """`deal` may be left out where the text begins with a line such as `Deal 617`."""

    moves: str
    deal: DealNumber | None = None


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


def require_finished(record: GameRecord) -> GameRecord:
    # A replay of a paused game would show its cards with the clock stopped.
    if not record.ended_at:
        raise Refusal("not_finished", "That game is still being played.")
    return record


def read_history(record: GameRecord) -> list[Game]:
    return _history(record.begin(), log.read_events(record.pk))


def read_pasted(pasted: PastedLine) -> tuple[GameRecord, list[Game]]:
    """The line as the history of a game that is never saved."""
    if len(pasted.moves) > _LONGEST_PASTE:
        raise Refusal("malformed", f"A pasted line has at most {_LONGEST_PASTE:,} characters.")
    titled, text = notation.split_title(pasted.moves)
    number = titled if pasted.deal is None else pasted.deal
    if number is None:
        raise Refusal("malformed", "Give the deal's number.")
    if titled and titled != number:
        raise Refusal("malformed", f"The text is headed deal {titled}, but you gave {number}.")
    deal = picking.by_number(number)
    autoplay_off = _AUTOPLAY_OFF in pasted.moves.lower()
    try:
        line = notation.read_line(deal.position, text, autoplay_off=autoplay_off)
    except notation.NotationError as error:
        raise Refusal("malformed", str(error)) from error
    record = GameRecord.on_deal(deal, autoplay=line.autoplay)
    start = to_ms(record.started_at)
    moved = [
        events.Event(start + place * _PASTED_PACE_MS, events.Moved(*move))
        for place, move in enumerate(line.moves, 1)
    ]
    history = _history(record.begin(), moved)
    if not (last := history[-1]).is_over and rules.is_trivial(last.position):
        history.append(
            last.after(events.Event(last.changed_at + _PASTED_PACE_MS, events.Finished()))
        )
    return record, history


def replay_of(record: GameRecord, history: list[Game], player: str | None) -> Replay:
    frames = [_frame(history[0], "")]
    frames += [_frame(game, _label(before, game)) for before, game in pairwise(history)]
    status = record.status if record.ended_at else history[-1].status
    return Replay(
        record.deal_id, record.deal_name or None, record.level or None, player, status, frames
    )


def every_move(step: Step) -> list[Move]:
    """The line that reaches a step, with autoplay written out."""
    moves = []
    for earlier in step.line():
        moves += [earlier.move] if earlier.move else []
        moves += [Move(card, HOME) for card in earlier.sent_home]
    return moves


def export(record: GameRecord, step: Step) -> str:
    line = step.line()
    autoplay = not record.lead_in and all(
        after.move and rules.play(before.position, after.move, autoplay=True)[0] == after.position
        for before, after in pairwise(line)
    )
    if autoplay:
        moves = [each.move for each in line if each.move]
    else:
        moves = record.lead_in_moves + every_move(step)
    words = notation.write_line(record.dealt, moves, autoplay=autoplay).split()
    title = f"Deal {record.deal_id}" + ("" if autoplay else f", {_AUTOPLAY_OFF}")
    rows = [" ".join(words[start : start + 10]) for start in range(0, len(words), 10)]
    return "\n".join([title, *rows]) + "\n"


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
