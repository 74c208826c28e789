"""A game is its opening, folded over its events."""

from functools import cache
from typing import Literal, TypeAlias, assert_never

import msgspec
from msgspec.structs import replace

from games.engine.shared import events, rules
from games.engine.shared.clock import Clock
from games.engine.shared.move import Move
from games.engine.shared.rules.cards import Card
from games.engine.shared.rules.position import Position

Status: TypeAlias = Literal["playing", "paused", "won", "lost", "abandoned"]
# A shorter absence is only a reconnection, and does not count as a pause.
SHORTEST_PAUSE_MS = 1_000


class Terms(msgspec.Struct, frozen=True):
    """What a game allows."""

    time_limit_ms: int | None = None
    pausable: bool = True
    coachable: bool = True
    # Restart then takes back every move in place, and a new hand leaves the game open.
    one_try: bool = False
    # From this moment an unfinished game is practice.
    ranked_until: int | None = None
    # A game with a limit of moves keeps its autoplay, on which the limit depends.
    most_moves: int | None = None


# Steps and their moves are most of a server's objects, so the garbage collector tracks neither.
_shared_move = cache(Move)


class Step(msgspec.Struct, frozen=True, eq=False, gc=False):
    """A position on the current line, linked to the one before, so that undo copies nothing."""

    position: Position
    moves: int = 0
    move: Move | None = None
    sent_home: tuple[Card, ...] = ()
    # In a tuple, since Python frees a long chain of tuples without running out of stack.
    link: "tuple[Step | None]" = (None,)

    @property
    def previous(self) -> "Step | None":
        return self.link[0]

    def line(self) -> list["Step"]:
        """Every step from the opening to this one."""
        steps = [self]
        previous = self.previous
        while previous:
            steps.append(previous)
            previous = previous.previous
        steps.reverse()
        return steps


class RedoStack(msgspec.Struct, frozen=True, eq=False):
    """The steps that Redo can bring back."""

    step: Step
    rest: "RedoStack | None"


class Game(msgspec.Struct, frozen=True, eq=False):
    # Recorded, so that no later change to the rules can rewrite the game.
    rules_version: int
    terms: Terms
    step: Step
    clock: Clock
    autoplay: bool
    # Why the game is not ranked. Empty if it is.
    practice: str
    begun_at: int
    changed_at: int
    # When the player last did anything in it.
    played_at: int
    version: int = 0
    last: events.Action | None = None
    status: Status = "playing"
    # Paused because no device is at the table, rather than by the player.
    away: bool = False
    undone: RedoStack | None = None
    hint: events.Hinted | None = None
    # The rest of the winning line that hints are following.
    plan: tuple[Move, ...] = ()
    # When the first move was made, and the first hint taken.
    moved_at: int | None = None
    hinted_at: int | None = None
    undos: int = 0
    pauses: int = 0
    ended_at: int | None = None
    # The game that replaced it, while it stands abandoned.
    successor: str | None = None
    # The game that the player went on to, once it was won or lost.
    followed_by: str | None = None
    # Whether the player had paused it when it was abandoned.
    was_paused: bool = False

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def expires_at(self) -> int | None:
        limit = self.terms.time_limit_ms
        return None if limit is None else self.clock.reaches(limit)

    @property
    def due_at(self) -> int | None:
        """When the passing of time alone next changes the game."""
        day_ends = None if self.practice or self.is_over else self.terms.ranked_until
        moments = [at for at in (self.expires_at, day_ends) if at is not None]
        return min(moments) if moments else None

    @property
    def touched(self) -> bool:
        return self.moved_at is not None or self.hinted_at is not None

    @property
    def is_played(self) -> bool:
        """Until it is played, the game that it replaced can be taken back."""
        return self.touched or self.status in ("won", "lost")

    @property
    def is_out_of_moves(self) -> bool:
        return self.step.moves == self.terms.most_moves

    @property
    def can_finish(self) -> bool:
        return rules.is_trivial(self.position, self.rules_version)

    def elapsed(self, now: int) -> int:
        """Capped at the time limit, which time charged all at once could overshoot."""
        elapsed = self.clock.elapsed(now)
        return min(elapsed, self.terms.time_limit_ms or elapsed)

    def sensible_move(self) -> Move | None:
        move = rules.sensible_move(self.position)
        return Move(move[0], move[1]) if move else None

    def in_order(self, event: events.Event) -> events.Event:
        """The event, dated no earlier than the one before it."""
        if event.at >= self.changed_at or isinstance(event.action, events.ClockSet):
            return event
        return replace(event, at=self.changed_at)

    def options(self, only: Card | None = None) -> rules.Options:
        found = rules.options(self.position, only)
        if self.hint and self.hint.move:
            card, to = self.hint.move
            found.favour(card, to)
        return found

    def after(self, event: events.Event) -> "Game":
        """The game once an event has happened. The event was judged before it was logged."""
        played_at = event.at if event.command_id else self.played_at
        game = replace(
            self,
            version=self.version + 1,
            changed_at=event.at,
            played_at=played_at,
            last=event.action,
        )
        return _apply(game, event.action, event.at)


def _apply(game: Game, action: events.Action, at: int) -> Game:
    match action:
        case events.Moved():
            return _moved(game, _shared_move(action.card, action.to), at)
        case events.Undone():
            return _rewound(game, game.step.moves - 1)
        case events.Rewound(moves):
            return _rewound(game, moves)
        case events.Redone():
            assert game.undone
            return replace(game, step=game.undone.step, undone=game.undone.rest, hint=None, plan=())
        case events.Finished():
            position, sent = rules.send_safe_cards_home(game.position, game.rules_version)
            step = replace(game.step, position=position, sent_home=game.step.sent_home + sent)
            return _ended(replace(game, step=step, undone=None), "won", at)
        case events.Hinted():
            plan = action.plan or game.plan
            first = at if game.hinted_at is None else game.hinted_at
            return replace(
                game, hint=action, hinted_at=first, plan=plan, practice=game.practice or "helped"
            )
        case events.AutoplaySet(on):
            return replace(game, autoplay=on, hint=None, plan=())
        case events.Paused() | events.Left():
            return replace(
                game,
                status="paused",
                away=isinstance(action, events.Left),
                clock=game.clock.stopped(at),
                pauses=game.pauses + 1,
            )
        case events.Resumed() | events.Returned():
            return replace(game, status="playing", away=False, clock=game.clock.started(at))
        case events.Reconnected(elapsed_ms):
            # The table was never left after all, so that was no pause.
            pauses = game.pauses - (1 if game.away else 0)
            return replace(
                game, status="playing", away=False, clock=Clock(elapsed_ms, at), pauses=pauses
            )
        case events.Charged(elapsed_ms):
            return replace(game, clock=game.clock.showing(elapsed_ms, at))
        case events.Unranked(reason):
            return replace(game, practice=game.practice or reason)
        case events.Expired() | events.Resigned():
            return _ended(game, "lost", at)
        case events.Abandoned(successor):
            was_paused = game.status == "paused" and not game.away
            return replace(
                _ended(game, "abandoned", at), successor=successor, was_paused=was_paused
            )
        case events.Followed(successor):
            return replace(game, followed_by=successor)
        case events.Reopened():
            return _reopened(game, action, at)
        case events.ClockSet(by):
            return replace(
                game,
                clock=game.clock.shifted(by),
                begun_at=game.begun_at + by,
                played_at=game.played_at + by,
            )
        case _:
            assert_never(action)


def _moved(game: Game, move: Move, at: int) -> Game:
    position, sent_home = rules.play(game.position, move, game.autoplay, game.rules_version)
    game = replace(
        game,
        step=Step(position, game.step.moves + 1, move, sent_home, (game.step,)),
        undone=None,
        hint=None,
        plan=game.plan[1:] if game.plan[:1] == (move,) else (),
        moved_at=at if game.moved_at is None else game.moved_at,
    )
    return _ended(game, "won", at) if position.is_won else game


def _rewound(game: Game, moves: int) -> Game:
    step, undone = game.step, game.undone
    while step.moves > moves and step.previous:
        step, undone = step.previous, RedoStack(step, undone)
    return replace(game, step=step, undone=undone, hint=None, plan=(), undos=game.undos + 1)


def _reopened(game: Game, action: events.Reopened, at: int) -> Game:
    assert game.ended_at is not None
    in_full = game.clock.banked + max(0, at - game.ended_at)
    elapsed = action.elapsed_ms or in_full
    was_away = in_full - elapsed > SHORTEST_PAUSE_MS and not action.paused
    return replace(
        game,
        status="paused" if action.paused else "playing",
        clock=Clock(elapsed, None if action.paused else at),
        pauses=game.pauses + (1 if was_away else 0),
        played_at=at,
        ended_at=None,
        successor=None,
    )


def _ended(game: Game, status: Status, at: int) -> Game:
    return replace(
        game,
        status=status,
        away=False,
        clock=Clock(game.elapsed(at)),
        ended_at=at,
        hint=None,
    )
