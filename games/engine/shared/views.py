"""A game as a device is shown it, and how the device rebuilds the game from that."""

import msgspec
from msgspec.structs import replace

from games.engine.shared import events, rules
from games.engine.shared.clock import Clock
from games.engine.shared.game import Game, RedoStack, Status, Step, Terms
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import SUITS, Card
from games.engine.shared.rules.position import COLUMNS, HOME, Pile, Position, vacant_cells

_NO_OPTIONS = rules.Options()


class Cards(msgspec.Struct, gc=False):
    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: dict[str, int]


class Hint(msgspec.Struct):
    card: Card
    to: Pile


class View(Cards, gc=False):
    """All of a state that the rules decide. While the game is paused, it has no cards."""

    version: int
    status: Status
    legal: dict[Card, list[Pile]]
    drag_only: list[Card]
    capacity: int
    can: list[str]
    hint: Hint | None
    moves: int
    elapsed_ms: int
    time_limit_ms: int | None
    ranked: bool
    last: events.Action | None
    sent_home: tuple[Card, ...]
    autoplay: bool
    away: bool
    touched: bool
    was_paused: bool
    replaced_by: str | None
    followed_by: str | None
    rules_version: int
    terms: Terms


class Line(msgspec.Struct):
    """Every position that Undo and Redo can reach, from the first.

    Each of `steps` is a card, the pile it went to, and any cards that then went home: `6SaASAD`.
    """

    start: Cards
    steps: list[str]


def view_of(game: Game, now: int) -> View:
    playing = game.status == "playing"
    position = _no_cards(game.position) if game.status == "paused" else game.position
    options = game.options() if playing and not game.is_out_of_moves else _NO_OPTIONS
    hinted = game.hint.move if playing and game.hint else None
    last = _as_shown(game.last)
    return View(
        columns=position.columns,
        cells=position.cells,
        foundations=_foundations_of(position),
        version=game.version,
        status=game.status,
        legal=options.legal,
        drag_only=options.drag_only,
        capacity=rules.capacity(position) if playing else 0,
        can=_abilities(game) if playing else [],
        hint=Hint(hinted[0], hinted[1]) if hinted else None,
        moves=game.step.moves,
        elapsed_ms=game.elapsed(now),
        time_limit_ms=game.terms.time_limit_ms,
        ranked=not game.practice,
        last=last,
        sent_home=game.step.sent_home if isinstance(last, events.Moved | events.Finished) else (),
        autoplay=game.autoplay,
        away=game.away,
        touched=game.touched,
        was_paused=game.was_paused,
        replaced_by=game.successor,
        followed_by=game.followed_by,
        rules_version=game.rules_version,
        terms=game.terms,
    )


def game_from(view: View, steps: list[Step], at: int) -> Game:
    """As much of a game as the referee needs. `steps` are its line's, and `at` its time."""
    playing = view.status == "playing"
    undone = None
    for step in reversed(steps[view.moves + 1 :]):
        undone = RedoStack(step, undone)
    hint = view.hint
    return Game(
        rules_version=view.rules_version,
        terms=view.terms,
        step=steps[view.moves],
        clock=Clock(view.elapsed_ms, at if playing else None),
        autoplay=view.autoplay,
        practice="" if view.ranked else "earlier",
        begun_at=at,
        changed_at=at,
        played_at=at,
        version=view.version,
        last=view.last,
        status=view.status,
        away=view.away,
        undone=undone,
        hint=events.Hinted("earlier", Move(hint.card, hint.to)) if hint else None,
        moved_at=at if view.touched else None,
        ended_at=None if playing or view.status == "paused" else at,
        successor=view.replaced_by,
        followed_by=view.followed_by,
        was_paused=view.was_paused,
    )


def line_of(game: Game) -> Line:
    steps = game.step.line()
    undone = game.undone
    while undone:
        steps.append(undone.step)
        undone = undone.rest
    return Line(cards_of(steps[0].position), [write_step(step) for step in steps[1:]])


def write_step(step: Step) -> str:
    return "".join(step.move or ()) + "".join(step.sent_home)


def read_step(previous: Step, written: str) -> Step:
    """The step must be legal, since nothing here checks it."""
    move = Move(written[:2], written[2])
    sent_home = tuple([written[place : place + 2] for place in range(3, len(written), 2)])
    position = rules.make_move(previous.position, move)
    for card in sent_home:
        position = rules.make_move(position, (card, HOME))
    return Step(position, previous.moves + 1, move, sent_home, (previous,))


def cards_of(position: Position) -> Cards:
    return Cards(position.columns, position.cells, _foundations_of(position))


def position_of(cards: Cards) -> Position:
    return Position(cards.columns, cards.cells, tuple([cards.foundations[suit] for suit in SUITS]))


def _as_shown(action: events.Action | None) -> events.Action | None:
    """Without what only the server may know."""
    match action:
        case events.Hinted():
            return replace(action, plan=())
        case events.ClockSet(by):
            return events.ClockSet(by)
    return action


def _foundations_of(position: Position) -> dict[str, int]:
    clubs, diamonds, hearts, spades = position.foundations
    return {"C": clubs, "D": diamonds, "H": hearts, "S": spades}


def _no_cards(position: Position) -> Position:
    return Position(tuple([() for _ in COLUMNS]), vacant_cells(len(position.cells)))


def _abilities(game: Game) -> list[str]:
    abilities = {
        "undo": game.step.previous,
        "redo": game.undone,
        "finish": game.can_finish,
        "hint": game.terms.coachable,
        "pause": game.terms.pausable,
    }
    return [name for name, available in abilities.items() if available]
