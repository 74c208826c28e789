"""A game as its devices see it."""

import msgspec

from games.engine import events, rules
from games.engine.game import Game, Status
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.rules.cards import SUITS, Card
from games.engine.rules.position import COLUMNS, Pile, Position, no_cards_held
from games.engine.wording import describe_move
from games.play import kinds
from games.play.models import GameRecord, Practice
from games.solver.results import LevelName

UNCHECKED_HINT = phrase("This move looks sensible, but is unchecked: the solver needs the server.")
_NO_OPTIONS = rules.Options()
_PRACTICE_REASONS = {reason.value: reason.label for reason in Practice}


class Cards(msgspec.Struct, gc=False):
    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: dict[str, int]


class Hint(msgspec.Struct):
    card: Card
    to: Pile


class Advice(msgspec.Struct):
    """What the solver makes of a position. `back_to` is the last move count known to win."""

    verdict: str
    text: str
    back_to: int | None


class State(Cards, gc=False):
    """A game. While it is paused, it has no cards."""

    id: str
    version: int
    deal: int | None
    difficulty: LevelName | None
    status: Status
    legal: dict[Card, list[Pile]]
    drag_only: list[Card]
    hint: Hint | None
    advice: Advice | None
    moves: int
    elapsed_ms: int
    time_limit_ms: int | None
    ranked: bool
    practice: str | None
    capacity: int
    last: events.Action | None
    sent_home: tuple[Card, ...]
    can: list[str]
    autoplay: bool
    away: bool
    deal_name: str | None
    unwinnable: bool
    contest: str | None
    replaced_by: str | None
    rules_version: int
    puzzle: kinds.Puzzle | None


class Line(msgspec.Struct):
    """Every position that Undo and Redo can reach, from the first.

    Each of `steps` is a card, the pile it went to, and any cards that then went home: `6SaASAD`.
    """

    start: Cards
    steps: list[str]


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


def foundations_of(position: Position) -> dict[str, int]:
    return dict(zip(SUITS, position.foundations, strict=True))


def state_of(record: GameRecord, game: Game, now: int) -> State:
    playing = game.status == "playing"
    position = _no_cards(game.rules_played.cells) if game.status == "paused" else game.position
    options = game.options() if playing and not game.is_out_of_moves else _NO_OPTIONS
    hinted = game.hint if playing else None
    hidden = not game.is_over and record.number_is_hidden
    last = game.last
    return State(
        columns=position.columns,
        cells=position.cells,
        foundations=foundations_of(position),
        id=record.id,
        version=game.version,
        deal=None if hidden else record.deal_id,
        difficulty=record.level or None,  # type: ignore[arg-type]
        status=game.status,
        legal=options.legal,
        drag_only=options.drag_only,
        hint=Hint(*hinted.move) if hinted and hinted.move else None,
        advice=_advice(position, hinted) if hinted else None,
        moves=game.step.moves,
        elapsed_ms=game.clock.elapsed(now),
        time_limit_ms=game.terms.time_limit_ms,
        ranked=not game.practice,
        practice=_PRACTICE_REASONS.get(game.practice),
        capacity=rules.capacity(position) if playing else 0,
        last=_as_shown(last),
        sent_home=game.step.sent_home if isinstance(last, events.Moved | events.Finished) else (),
        can=_abilities(game) if playing else [],
        autoplay=game.autoplay,
        away=game.away,
        deal_name=None if hidden else record.deal_name or None,
        unwinnable=record.unwinnable,
        contest=record.contest or None,
        replaced_by=game.successor,
        rules_version=game.rules_played.version,
        puzzle=record.kind if isinstance(record.kind, kinds.Puzzle) else None,
    )


def _as_shown(action: events.Action | None) -> events.Action | None:
    """Without what only the server may know."""
    match action:
        case events.Hinted():
            return msgspec.structs.replace(action, plan=())
        case events.ClockSet(by):
            return events.ClockSet(by)
    return action


def line_of(game: Game) -> Line:
    first, *steps = game.step.line()
    undone = game.undone
    while undone:
        steps.append(undone.step)
        undone = undone.rest
    start = first.position
    return Line(
        Cards(start.columns, start.cells, foundations_of(start)),
        ["".join((*(step.move or ()), *step.sent_home)) for step in steps],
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


def _no_cards(cells: int) -> Position:
    return Position(((),) * len(COLUMNS), no_cards_held(cells))


def _advice(position: Position, hinted: events.Hinted) -> Advice:
    if hinted.verdict == "winnable" and hinted.move:
        return Advice(hinted.verdict, describe_move(position, hinted.move), None)
    return advise(hinted.verdict, hinted.back_to)


def _abilities(game: Game) -> list[str]:
    abilities = {
        "undo": game.step.previous,
        "redo": game.undone,
        "finish": game.can_finish,
        "hint": game.terms.coachable,
        "pause": game.terms.pausable,
    }
    return [name for name, available in abilities.items() if available]
