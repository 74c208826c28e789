"""Replacing a game with a new hand, and taking that back."""

from functools import partial
from typing import NamedTuple

from django.db import transaction

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events, referee
from games.engine.shared.commands import AbandonCommand
from games.engine.shared.game import Game
from games.play import ranked, sharing, states
from games.play.live import log, registry
from games.play.models import GameRecord
from games.runtime.database.pools import on_loop
from games.runtime.timestamps import from_ms, now_ms


class Reopening(NamedTuple):
    action: events.Reopened
    # Set if the player has looked at the deal meanwhile.
    unranked: events.Unranked | None
    # The unplayed hand that Take back abandons.
    newest: GameRecord | None
    # When that hand's clock stopped. None if it is running.
    stopped_at: int | None


def replace(old: GameRecord, successor: str, command_id: str) -> None:
    """`command_id` is the one that the device's own report of this would carry."""
    command = AbandonCommand(id="", version=0, successor=successor)

    def decide(game: Game) -> events.Action | None:
        return None if referee.objection_to(game, command) else referee.action_for(game, command)

    earlier = on_loop(registry.intervene(old, decide, command_id)).successor
    # Two devices replaced it at once, or a request was repeated. All end up on the newest.
    if earlier not in (None, successor, command_id):
        for record in old.player.games.filter(pk=earlier):
            set_aside(record, successor)


def take_back(record: GameRecord) -> states.State:
    on_loop(registry.settled(record))

    def decide(game: Game) -> list[events.Event]:
        if game.successor:
            action, unranked, newest, _ = reopening(record, game, now_ms())
            give_way(newest, record)
            return _dated(game, [unranked, action] if unranked else [action])
        if game.is_over or not record.events.filter(action__contains='"reopened"').exists():
            raise Refusal("not_replaced", phrase("That game was not replaced by another."))
        # The request was repeated.
        return []

    with transaction.atomic():
        log.amend(record, decide)
    return on_loop(registry.read_state(record))


def reopening(record: GameRecord, game: Game, now: int) -> Reopening:
    """Refuses unless every hand dealt since is unplayed. Their time is charged to the game."""
    later: dict[str, GameRecord] = {}
    last, elapsed_ms = game, game.elapsed(now)
    while last.successor and last.successor not in (record.pk, *later):
        newer = record.player.games.filter(pk=last.successor).first()
        # One that a device dealt may not have arrived yet.
        if not newer and not has_played_since(record, last):
            break
        if not newer or (last := log.read_game(newer)).is_played:
            raise Refusal(
                "too_late", phrase("The new hand has been played, so the old one is over.")
            )
        later[newer.pk] = newer
        elapsed_ms += last.elapsed(now)
    return Reopening(
        events.Reopened(game.was_paused, max(1, elapsed_ms)),
        ranked.on_reopening(record, game, list(later)),
        next(reversed(later.values()), None),
        None if last.status == "playing" else last.changed_at,
    )


def has_played_since(record: GameRecord, game: Game) -> bool:
    """Whether the player has moved in a game that began after this one ended."""
    assert game.ended_at
    later = record.player.games.filter(started_at__gte=from_ms(game.ended_at))
    return later.exclude(moved_at=None).exists()


def give_way(newest: GameRecord | None, reopened: GameRecord) -> None:
    ranked.after_opening(reopened)
    if newest and not newest.kind.terms.one_try:
        sharing.pass_on(newest, reopened)
        set_aside(newest, reopened.pk)


def set_aside(record: GameRecord, successor: str) -> None:
    """Abandon a hand for another game, unless it has been played."""
    log.amend(record, partial(_unless_played, [events.Abandoned(successor)]))


def withdraw(record: GameRecord, successor: str) -> None:
    """Like `set_aside`, for a game that the player did not choose to leave."""
    log.amend(record, partial(_unless_played, [ranked.CALLED_OFF, events.Abandoned(successor)]))


def _unless_played(actions: list[events.Action], game: Game) -> list[events.Event]:
    return [] if game.is_played or game.is_over else _dated(game, actions)


def _dated(game: Game, actions: list[events.Action]) -> list[events.Event]:
    now = now_ms()
    return [game.in_order(events.Event(now, action)) for action in actions]
