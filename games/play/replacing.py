"""Replacing a game with a new hand, and taking that back."""

from functools import partial
from typing import NamedTuple

from django.db import transaction

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events, referee
from games.engine.shared.commands import AbandonCommand
from games.engine.shared.game import Game
from games.play import ranked, states
from games.play.live import log, registry
from games.play.models import GameRecord
from games.runtime.lanes import on_loop
from games.runtime.timestamps import now_ms


class Reopening(NamedTuple):
    # Set if the player has looked at the deal meanwhile.
    unranked: list[events.Action]
    # The unplayed hand that gives way.
    newest: GameRecord | None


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
            unranked, newest = reopening(record, game)
            give_way(newest, record)
            return _dated(game, [*unranked, events.Reopened(game.was_paused)])
        if game.is_over or not record.events.filter(action__contains='"reopened"').exists():
            raise Refusal("not_replaced", phrase("That game was not replaced by another."))
        # A second press.
        return []

    with transaction.atomic():
        log.amend(record, decide)
    return on_loop(registry.read_state(record))


def reopening(record: GameRecord, game: Game) -> Reopening:
    """Refuses unless every hand dealt since the game was replaced is unplayed."""
    later: dict[str, GameRecord] = {}
    successor = game.successor
    # One that a device dealt may not have arrived yet.
    while successor not in (record.pk, *later) and (
        newer := record.player.games.filter(pk=successor).first()
    ):
        if newer.moved or newer.hinted or newer.status in ("won", "lost"):
            raise Refusal(
                "too_late", phrase("The new hand has been played, so the old one is over.")
            )
        later[newer.pk], successor = newer, newer.successor
    unranked = ranked.on_reopening(record, game, list(later))
    return Reopening([unranked] if unranked else [], next(reversed(later.values()), None))


def give_way(newest: GameRecord | None, reopened: GameRecord) -> None:
    ranked.after_opening(reopened)
    if newest and not newest.kind.terms.one_try:
        set_aside(newest, reopened.pk)


def set_aside(record: GameRecord, successor: str) -> None:
    """Abandon a hand for another game, unless it has been played."""
    log.amend(record, partial(_unless_played, [events.Abandoned(successor)]))


def withdraw(record: GameRecord, successor: str) -> None:
    """The same for a hand that the player never chose to leave, so that it costs no streak."""
    log.amend(record, partial(_unless_played, [ranked.CALLED_OFF, events.Abandoned(successor)]))


def _unless_played(actions: list[events.Action], game: Game) -> list[events.Event]:
    return [] if game.is_played or game.is_over else _dated(game, actions)


def _dated(game: Game, actions: list[events.Action]) -> list[events.Event]:
    now = now_ms()
    return [game.in_order(events.Event(now, action)) for action in actions]
