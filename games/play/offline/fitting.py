"""Whether waiting commands still fit their game, after whatever happened to it meanwhile."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import commands, events, referee
from games.engine.shared.events import Event
from games.engine.shared.game import Game
from games.play import replacing
from games.play.models import GameRecord
from games.play.offline.reports import Waiting

# These show that the device was still at the game, or came back to it.
_PLAY = (
    commands.HintCommand,
    commands.ReopenCommand,
    commands.ResignCommand,
    commands.ExpireCommand,
)
_ENDINGS = (commands.ResignCommand, commands.AbandonCommand)
_ARRIVALS = (events.Returned, events.Resumed, events.Reconnected)


class Fit(NamedTuple):
    # Whether the commands that move cards apply. If not, they belong in a fork.
    in_step: bool
    applies: Sequence[Waiting]
    # The events that reopen the game for them, and the unplayed hand that is then abandoned.
    first: Sequence[Event] = ()
    newest: GameRecord | None = None
    message: str | None = None


def fit(
    record: GameRecord, game: Game, unseen: list[Game], waiting: Sequence[Waiting], now: int
) -> Fit:
    """`unseen` is the game's history since the device last knew it, or empty if it is not known."""
    if not unseen or not _same_cards(unseen[0], game):
        return _ending_alone(game, waiting, now)
    moves_cards = any(referee.moves_cards(each.command) for each in waiting)
    if game.successor and (moves_cards or any(isinstance(w.command, _PLAY) for w in waiting)):
        try:
            return _taking_back(record, game, waiting, now)
        except Refusal as too_late:
            return _ending_alone(game, waiting, now)._replace(message=too_late.message)
    was_in_time = waiting and waiting[0].elapsed_ms < game.elapsed(now)
    if was_in_time and _ran_out_unattended(unseen) and not replacing.has_played_since(record, game):
        return Fit(True, waiting, [Event(game.changed_at, events.Reopened())])
    if game.is_over and moves_cards:
        return _ending_alone(game, waiting, now)
    return Fit(True, waiting)


def _taking_back(record: GameRecord, game: Game, waiting: Sequence[Waiting], now: int) -> Fit:
    """Playing on in a game that was replaced elsewhere has the same effect as Take back."""
    action, unranked, newest, stopped_at = replacing.reopening(record, game, now)
    at, asked = stopped_at or now, isinstance(waiting[0].command, commands.ReopenCommand)
    first = [Event(game.changed_at, unranked)] if unranked else []
    first.append(Event(at, action, waiting[0].command.id if asked else ""))
    if stopped_at and not action.paused:
        # The device has been out of sight since then, so that is a gap like any other.
        first.append(Event(at, events.Left()))
    return Fit(True, waiting[asked:], first, newest)


def _same_cards(seen: Game, game: Game) -> bool:
    return seen.step is game.step and seen.undone is game.undone and seen.autoplay == game.autoplay


def _ran_out_unattended(unseen: list[Game]) -> bool:
    """Whether time ran out before the server noticed that the device was gone."""
    since = [game.last for game in unseen[1:]]
    return (
        unseen[-1].status == "lost"
        and unseen[-1].terms.pausable
        and not unseen[-1].followed_by
        and any(isinstance(action, events.Expired) for action in since)
        and not any(isinstance(action, _ARRIVALS) for action in since)
    )


def _ending_alone(game: Game, waiting: Sequence[Waiting], now: int) -> Fit:
    """Giving up or replacing applies in any position, unless the game was played on afterwards."""
    endings = [
        each
        for place, each in enumerate(waiting)
        if isinstance(each.command, _ENDINGS)
        and not any(isinstance(w.command, commands.ReopenCommand) for w in waiting[place:])
    ]
    if not endings:
        return Fit(False, ())
    gives_up = isinstance(endings[0].command, commands.ResignCommand)
    if not game.successor and game.played_at > now - endings[0].age_ms:
        moved_on = phrase("The game had moved on, perhaps on another device.")
        return Fit(False, (), message=None if game.is_over else moved_on)
    # Without its ID, so that the commands before it do not seem to have been applied.
    command = msgspec.structs.replace(endings[0].command, id="")
    ending = msgspec.structs.replace(endings[0], command=command)
    reopened = [Event(game.changed_at, events.Reopened())] if game.successor and gives_up else []
    return Fit(False, [ending], reopened)
