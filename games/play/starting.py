"""New games and restarts."""

from typing import Annotated, Any, TypeAlias

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction

from games.deals import picking
from games.deals.models import LEVEL_WITH_CELLS, Deal, cells_at
from games.engine.formats.notation import MOST_MOVES
from games.engine.formats.transcripts import every_move
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.commands import GameId, RewindCommand
from games.engine.shared.move import Move
from games.engine.shared.opening import practice_reason
from games.engine.shared.rules.position import STANDARD_CELLS, Position
from games.play import access, guard, hooks, pasting, ranked, replacing, replays, sharing, states
from games.play.kinds import PuzzleOpening
from games.play.live import commands, presence, registry
from games.play.models import GameRecord, Practice
from games.players.authentication import AccountId
from games.players.identity import Identity
from games.players.models import Player
from games.runtime import limits
from games.runtime.database.pools import on_loop
from games.runtime.database.prepared import find_row
from games.runtime.slugs import random_slug, slug_from
from games.runtime.timestamps import from_ms, now_ms
from games.solver.results import LevelName

Cells: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=STANDARD_CELLS)]


class Midway(replays.Source, kw_only=True):
    """A frame of a replay: that of a finished `game`, or of a pasted `line`."""

    frame: replays.FrameNumber


class NewGame(msgspec.Struct, forbid_unknown_fields=True):
    """Give a `difficulty`, `deal`, `layout`, `midway` or `puzzle`, or else `replaces` is restarted.

    `cells` alone asks for a hand at that level. With `deal` or `layout` it sets the free cells.
    """

    difficulty: LevelName | None = None
    deal: replays.DealNumber | None = None
    layout: str | None = None
    midway: Midway | None = None
    puzzle: int | None = None
    cells: Cells | None = None
    time_limit: bool | None = None
    autoplay: bool | None = None
    replaces: GameId | None = None
    # A socket is about to open. If none does, the game pauses itself.
    attended: bool = False
    # The ID of the game that the device will deal itself, if it hears no answer in time.
    stand_in: GameId | None = None
    # The request is refused unless this account is signed in.
    account: AccountId | None = None

    def __post_init__(self) -> None:
        choices = (self.level, self.deal, self.layout, self.midway, self.puzzle)
        given = sum(each is not None for each in choices)
        if given > 1 or not (given or self.replaces):
            raise ValueError("Give one of `difficulty`, `deal`, `layout`, `midway` and `puzzle`")

        if (
            self.cells
            and not self.names_cards
            and not (self.level and cells_at(self.level) == self.cells)
        ):
            raise ValueError("Give `cells` with `deal`, or with a `difficulty` that has that many")

    @property
    def names_cards(self) -> bool:
        return self.deal is not None or self.layout is not None

    @property
    def level(self) -> str | None:
        by_cells = LEVEL_WITH_CELLS.get(self.cells or 0) if not self.names_cards else None
        return self.difficulty or (by_cells.value if by_cells else None)

    @property
    def number(self) -> int | None:
        return None if self.deal is None else replays.number_of(self.deal)


def new_record(
    player: Player, deal: Deal, *, by_token: bool = False, asked_for: str = "", **fields: Any
) -> GameRecord:
    """An unsaved game. `asked_for` says how the player chose the deal, if they did."""
    fields.setdefault("autoplay", player.preferences.autoplay)
    reason = ranked.at_opening(player, deal.number, by_token=by_token, asked_for=asked_for)
    record = GameRecord.on_deal(deal, player=player, opened_as=reason, practice=reason, **fields)
    game = record.begin()
    # The game's kind overrides these.
    record.autoplay, record.time_limit_ms = game.autoplay, game.terms.time_limit_ms
    record.deadline = None if game.due_at is None else from_ms(game.due_at)
    return record


def start(identity: Identity, wish: NewGame) -> states.State:
    player, by_token = identity.player, bool(identity.token)
    limits.NEW_GAMES.charge(player.pk)
    # A puzzle is played beside the game in progress.
    replaces = wish.replaces if wish.puzzle is None else None
    old = access.owned(player, replaces) if replaces else None
    is_other = wish.level or wish.midway or wish.layout is not None
    restarts = old and not is_other and wish.number in (None, old.deal_id)
    if old and old.kind.terms.one_try and not old.ended_at:
        if restarts:
            return on_loop(_rewind(old, by_token=by_token))
        old = None
    deal, fields = _choose(player, wish, old)
    timed = (
        bool(restarts and old and old.time_limit_ms) if wish.time_limit is None else wish.time_limit
    )
    if timed:
        fields["time_limit_ms"] = settings.TIME_LIMIT_SECONDS * 1000
    if wish.autoplay is not None:
        fields["autoplay"] = wish.autoplay
    if wish.stand_in:
        fields["id"] = slug_from(wish.stand_in)
    record = new_record(player, deal, by_token=by_token, **fields)
    charge_for_storing(record)
    ranked.after_opening(record, replaces=old.pk if old else "")
    try:
        with transaction.atomic():
            record.save(force_insert=True)
            if wish.attended:
                presence.expect(record.pk)
    except IntegrityError:
        # The same request, sent twice.
        return on_loop(registry.read_state(access.owned(player, record.pk)))
    if wish.stand_in and find_row(GameRecord, wish.stand_in):
        # This request was delayed for so long that the device's report overtook it.
        replacing.withdraw(record, wish.stand_in)
    elif old:
        sharing.pass_on(old, record)
        replacing.replace(old, record.pk, wish.stand_in or "")
    return states.state_of(record, record.begin(), now_ms())


def charge_for_storing(record: GameRecord, events: int = 0) -> None:
    size = limits.MOVES_IN_A_NEW_GAME + len(record.lead_in) + events
    limits.STORED_MOVES.charge(record.player_id, size)


def restart_of(old: GameRecord) -> tuple[Deal, dict[str, Any]]:
    """The deal and the fields of a game that begins where another began."""
    if puzzle := old.kind.puzzle:
        return from_puzzle(PuzzleOpening(puzzle, old.deal_id, old.lead_in_moves))
    return _from_position(old, old.lead_in_moves, restarts=True)


def from_puzzle(puzzle: PuzzleOpening) -> tuple[Deal, dict[str, Any]]:
    deal, fields = _from_position(GameRecord(deal_id=puzzle.deal), puzzle.lead_in)
    return deal, fields | {"contest": puzzle.kind.contest}


def _choose(player: Player, wish: NewGame, old: GameRecord | None) -> tuple[Deal, dict[str, Any]]:
    if wish.level:
        deal = picking.at_random(wish.level, ranked.seen_by, [player.pk])
        return deal, {"cells": deal.cells}
    if wish.puzzle is not None:
        return from_puzzle(hooks.puzzle_opening(wish.puzzle))
    if wish.midway:
        return _from_position(*_lead_in(player, wish.midway))
    if wish.layout is not None:
        pasted = pasting.record_of(wish.layout, wish.cells)
        _refuse_if_won(pasted.dealt)
        guard.before_help(player, pasted.dealt)
        return _from_position(pasted, [])
    if wish.number is not None:
        cells = wish.cells or STANDARD_CELLS
        return picking.by_number(wish.number), {"asked_for": Practice.CHOSEN, "cells": cells}
    assert old
    return restart_of(old)


def _from_position(
    source: GameRecord, lead_in: list[Move], *, restarts: bool = False
) -> tuple[Deal, dict[str, Any]]:
    midway = bool(lead_in) or source.is_pasted
    reason = practice_reason(midway=midway, restarts=restarts, chosen=True)
    fields: dict[str, Any] = {"asked_for": reason, "cells": source.cells}
    if lead_in:
        # Without a level or a par, part of a game stays out of the statistics.
        fields |= {"lead_in": lead_in, "level": "", "par": None}
    return pasting.deal_of(source), fields


def _lead_in(player: Player, midway: Midway) -> tuple[GameRecord, list[Move]]:
    record, game = replays.game_in(player, midway, midway.frame)
    step = game.step
    _refuse_if_won(step.position)
    lead_in = record.lead_in_moves + every_move(step)
    if len(lead_in) > MOST_MOVES:
        raise Refusal(
            "too_large",
            phrase("Practice starts at most %(most)d moves into a game.", most=MOST_MOVES),
        )
    if record.is_pasted:
        guard.before_showing(player, record)
    return record, lead_in


def _refuse_if_won(position: Position) -> None:
    if position.is_won:
        raise Refusal("game_over", phrase("That position is already won."))


async def _rewind(record: GameRecord, *, by_token: bool) -> states.State:
    live = await registry.settled(record)
    command = RewindCommand(id=random_slug(), version=live.game.version, moves=0)
    reply = await commands.run(live, command, by_token=by_token)
    if isinstance(reply, states.ErrorMessage) and reply.code != "nothing_to_undo":
        raise Refusal(reply.code, reply.message)
    return reply.game
