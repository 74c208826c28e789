"""New games, restarts, and taking a replaced game back."""

from datetime import timedelta
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.db import transaction

from games.deals import picking
from games.deals.models import Deal
from games.engine import events
from games.engine.commands import RewindCommand
from games.engine.formats.notation import MOST_MOVES
from games.engine.game import Game
from games.engine.move import Move
from games.engine.refusal import Refusal
from games.play import access, replays, sightings, states
from games.play.live import commands, presence, tables
from games.play.live.table import Table
from games.play.models import GameRecord, Practice
from games.players.identity import Identity
from games.players.models import Player
from games.runtime import limits
from games.runtime.lanes import on_loop
from games.runtime.slugs import random_slug
from games.solver.results import LevelName

GameId = Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9]{1,32}$")]


class Midway(msgspec.Struct, forbid_unknown_fields=True):
    """A frame of a replay: that of a finished `game`, or of a pasted `line`."""

    frame: Annotated[int, msgspec.Meta(ge=0)]
    game: GameId | None = None
    key: str = ""
    line: replays.PastedLine | None = None


class NewGame(msgspec.Struct, forbid_unknown_fields=True):
    """Give one of `difficulty`, `deal` and `midway`. With none, `replaces` is restarted."""

    difficulty: LevelName | None = None
    deal: replays.DealNumber | None = None
    midway: Midway | None = None
    time_limit: bool | None = None
    autoplay: bool | None = None
    replaces: GameId | None = None
    # A socket is about to open. If none does, the game pauses itself.
    attended: bool = False

    def __post_init__(self) -> None:
        given = sum(choice is not None for choice in (self.difficulty, self.deal, self.midway))
        if given > 1 or not (given or self.replaces):
            raise ValueError("Give one of `difficulty`, `deal` and `midway`")


def new_record(player: Player, deal: Deal, **fields: Any) -> GameRecord:
    """An unsaved game on a deal, ranked if the player has not seen it and no reason is given."""
    fields.setdefault("autoplay", player.preferences.autoplay)
    record = GameRecord.on_deal(deal, player=player, **fields)
    if not record.practice and sightings.has_seen(player, deal.number):
        record.practice = Practice.SEEN
    if record.time_limit_ms is not None:
        record.deadline = record.started_at + timedelta(milliseconds=record.time_limit_ms)
    return record


def start(identity: Identity, wish: NewGame) -> states.State:
    player = identity.player
    limits.NEW_GAMES.charge(player.pk)
    old = access.owned(player, wish.replaces) if wish.replaces else None
    restarts = old and not wish.difficulty and not wish.midway and wish.deal in (None, old.deal_id)
    if old and old.contest and not old.ended_at:
        if restarts:
            return on_loop(_rewind(old, by_token=bool(identity.token)))
        # A contest has one try, so a slip on the toolbar leaves it open.
        old = None

    deal, fields = _choose(identity, wish, old)
    timed = (
        bool(restarts and old and old.time_limit_ms) if wish.time_limit is None else wish.time_limit
    )
    if timed:
        fields["time_limit_ms"] = settings.TIME_LIMIT_SECONDS * 1000
    if wish.autoplay is not None:
        fields["autoplay"] = wish.autoplay
    record = new_record(player, deal, **fields)
    if record.practice:
        sightings.unrank_games_on(
            player, deal.number, Practice.STUDIED, spare=old.pk if old else ""
        )
    with transaction.atomic():
        record.save(force_insert=True)
        if wish.attended:
            presence.expect(record.pk)
    if old:
        successor = _abandon(old, record.pk).successor
        # Two devices replaced it at once, or a request was repeated. All end up on the newest.
        if successor and successor != record.pk:
            _abandon(access.owned(player, successor), record.pk, if_untouched=True)
    return states.state_of(record, record.begin())


def take_back(player: Player, record: GameRecord) -> states.State:
    """Reopen a game that was replaced, while its replacement is untouched."""
    successor_id = on_loop(tables.read_state(record)).replaced_by
    if not successor_id:
        raise Refusal("not_replaced", "That game was not replaced by another.")
    successor = access.owned(player, successor_id)
    if not _is_untouched(on_loop(tables.settled(successor))):
        raise Refusal("too_late", "The new hand has been played, so the old one is over.")
    if sightings.has_seen(player, record.deal_id, besides=[record.pk, successor_id]):
        sightings.unrank(record, Practice.STUDIED)
    # In this order, a failure between the two leaves both games open rather than neither.
    reopened = events.Reopened()
    on_loop(tables.intervene(record, lambda table: reopened if table.game.successor else None))
    played_meanwhile = _abandon(successor, record.pk, if_untouched=True).successor != record.pk
    if played_meanwhile and successor.deal_id == record.deal_id:
        sightings.unrank(record, Practice.STUDIED)
    return on_loop(tables.read_state(record))


def _is_untouched(table: Table) -> bool:
    return not table.commands and not table.game.is_over


def _abandon(record: GameRecord, successor: str, *, if_untouched: bool = False) -> Game:
    def decide(table: Table) -> events.Action | None:
        wanted = _is_untouched(table) if if_untouched else not table.game.is_over
        return events.Abandoned(successor) if wanted else None

    return on_loop(tables.intervene(record, decide))


def _choose(
    identity: Identity, wish: NewGame, old: GameRecord | None
) -> tuple[Deal, dict[str, Any]]:
    if wish.difficulty:
        deal = picking.at_random(wish.difficulty, *sightings.seen_by([identity.player]))
        return deal, {"practice": Practice.TOKEN} if identity.token else {}
    if wish.midway:
        return _midway(*_lead_in(identity.player, wish.midway))
    if wish.deal is not None:
        return picking.by_number(wish.deal), {"practice": Practice.CHOSEN}
    assert old
    if old.lead_in:
        return _midway(old.deal_id, old.lead_in_moves)
    return picking.by_number(old.deal_id), {"practice": Practice.SEEN}


def _midway(number: int, lead_in: list[Move]) -> tuple[Deal, dict[str, Any]]:
    if not lead_in:
        return picking.by_number(number), {"practice": Practice.CHOSEN}
    # Without a level or a par, part of a game stays out of the statistics.
    fields = {"practice": Practice.MIDWAY, "lead_in": lead_in, "level": "", "par": None}
    return picking.by_number(number), fields


def _lead_in(player: Player, midway: Midway) -> tuple[int, list[Move]]:
    if midway.line:
        record, history = replays.read_pasted(midway.line)
    elif midway.game:
        record = replays.require_finished(access.viewable(player, midway.game, midway.key))
        history = replays.read_history(record)
    else:
        raise Refusal("malformed", "Give the `game` or the `line` to practise from.")
    if midway.frame >= len(history):
        raise Refusal("malformed", f"That replay's last frame is {len(history) - 1}.")
    step = history[midway.frame].step
    if step.position.is_won:
        raise Refusal("game_over", "That position is already won.")
    lead_in = record.lead_in_moves + replays.every_move(step)
    if len(lead_in) > MOST_MOVES:
        raise Refusal("too_large", f"Practice starts at most {MOST_MOVES:,} moves into a game.")
    return record.deal_id, lead_in


async def _rewind(record: GameRecord, *, by_token: bool) -> states.State:
    table = await tables.settled(record)
    command = RewindCommand(id=random_slug(), version=table.game.version, moves=0)
    reply = await commands.run(table, command, by_token=by_token)
    if isinstance(reply, states.ErrorMessage) and reply.code != "nothing_to_undo":
        raise Refusal(reply.code, reply.message)
    return reply.game
