"""Replacing a game with a new hand, and taking that back."""

from games.engine import events
from games.engine.game import Game
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import access, ranked, states
from games.play.live import log, registry
from games.play.models import GameRecord, Practice
from games.runtime.lanes import on_loop
from games.runtime.timestamps import now_ms

# Hands dealt one after another, through which a game can still be taken back.
_MOST_SLIPS = 20


def replace(old: GameRecord, successor: str) -> None:
    earlier = _abandon(old, successor).successor
    # Two devices replaced it at once, or a request was repeated. All end up on the newest.
    if earlier and earlier != successor:
        _abandon(access.owned(old.player, earlier), successor, if_untouched=True)


def take_back(record: GameRecord) -> states.State:
    """Reopen a game that was replaced, while every hand dealt since is untouched."""
    game = on_loop(registry.settled(record)).game
    if not game.successor or record.opened_as == Practice.FORK:
        if game.is_over or not record.events.filter(action__contains='"reopened"').exists():
            raise Refusal("not_replaced", phrase("That game was not replaced by another."))
        # A second press.
        return on_loop(registry.read_state(record))
    newest = _newest_successor(record, game.successor)
    # In this order, a failure between the two leaves both games open rather than neither.
    on_loop(registry.intervene(record, reopening))
    _abandon(newest, record.pk, if_untouched=True)
    ranked.on_reopening(record)
    return on_loop(registry.read_state(record))


def set_aside(record: GameRecord, successor: str, *first: events.Action) -> None:
    """In the caller's transaction: abandon a game if it is untouched, after the events `first`."""

    def decide(game: Game) -> list[events.Event]:
        actions = [] if game.touched or game.is_over else [*first, events.Abandoned(successor)]
        return [game.in_order(events.Event(now_ms(), action)) for action in actions]

    log.amend(record, decide)


def reopening(game: Game) -> events.Reopened | None:
    return events.Reopened(paused=game.was_paused) if game.successor else None


def _newest_successor(record: GameRecord, successor: str) -> GameRecord:
    for _ in range(_MOST_SLIPS):
        newer = access.owned(record.player, successor)
        game = on_loop(registry.settled(newer)).game
        if game.touched or game.status in ("won", "lost"):
            break
        if not game.successor:
            return newer
        successor = game.successor
    raise Refusal("too_late", phrase("The new hand has been played, so the old one is over."))


def _abandon(record: GameRecord, successor: str, *, if_untouched: bool = False) -> Game:
    def decide(game: Game) -> events.Action | None:
        spared = game.is_over or (if_untouched and game.touched)
        return None if spared else events.Abandoned(successor)

    return on_loop(registry.intervene(record, decide))
