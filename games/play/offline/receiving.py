"""Stores what devices played while cut off. Whatever is sent twice is applied once."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from functools import reduce
from itertools import accumulate
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.deals import picking
from games.engine import events
from games.engine.events import Event
from games.engine.game import Game
from games.engine.refusal import Refusal
from games.play import access, ranked, starting, states
from games.play.live import log, presence, registry
from games.play.models import GameRecord, Practice
from games.play.offline.judging import CARD_COMMANDS, Gap, Replay, judge_gap
from games.play.offline.reports import Opening, ReopenCommand, Report, Reports, Waiting
from games.players.identity import Identity
from games.players.models import Player
from games.runtime import api, limits
from games.runtime.lanes import on_loop
from games.runtime.timestamps import now_ms

_ATTEMPTS = 5


class Known(msgspec.Struct):
    """A game, and the line that lets a device play on. That is null if the cards are put away."""

    state: states.State
    line: states.Line | None


class Receipt(msgspec.Struct):
    """`game` is null if there is no such game. `fork` holds the moves that no longer fitted."""

    id: str
    game: Known | None
    fork: Known | None = None
    # What the player should be told.
    message: str | None = None


class _Overtaken(Exception):
    """Another request wrote first."""


def receive(identity: Identity, reports: Reports) -> list[Receipt]:
    player = identity.player
    limits.OFFLINE_COMMANDS.charge(player.pk, reports.commands + len(reports.games))
    limits.NEW_GAMES.charge(player.pk, sum(bool(game.opening) for game in reports.games))
    on_loop(registry.read_games(list(player.games.filter(pk__in=[g.id for g in reports.games]))))
    receipts = [_receive(identity, report) for report in reports.games]
    # Last, since it depends on what became of the hands dealt meanwhile.
    for report in reports.games:
        if any(isinstance(each.command, ReopenCommand) for each in report.waiting):
            for record in player.games.filter(pk=report.id):
                ranked.on_reopening(record)
    return receipts


def _receive(identity: Identity, report: Report) -> Receipt:
    for _ in range(_ATTEMPTS):
        try:
            with transaction.atomic():
                return _store(identity, report)
        except _Overtaken:
            continue
        except limits.RateLimited:
            raise
        except Refusal as refusal:
            return Receipt(
                report.id, None, message=f"Moves made offline could not be saved. {refusal.message}"
            )
    raise api.unavailable()


def _store(identity: Identity, report: Report) -> Receipt:
    player = identity.player
    if report.opening and not GameRecord.objects.filter(pk=report.id).exists():
        record = _create(_opened(player, report.id, report.opening))
        known, refusal = _extend(record, record.begin(), report.waiting, report, Gap.DEVICES_TIME)
        # A restart that was taken back untouched shows nothing new of its deal.
        if known.state.status != "abandoned" or len(report.waiting) > 1:
            ranked.after_opening(record)
        return Receipt(report.id, known, message=refusal)
    record = access.owned(player, report.id)
    happened = log.read_events(record.pk)
    history = list(accumulate(happened, Game.after, initial=record.begin()))
    applied, waiting = _split(happened, report.waiting)
    seen, game = history[min(max(applied, report.version), len(happened))], history[-1]
    if record.opened_as == Practice.FORK:
        return Receipt(report.id, _extend_fork(record, game, waiting))
    if _same_cards(seen, game):
        known, refusal = _extend(record, game, waiting, report, by_token=bool(identity.token))
        return Receipt(report.id, known, message=refusal)
    standing = _known(record, game, with_line=game.status != "paused")
    if not any(isinstance(each.command, CARD_COMMANDS) for each in waiting):
        return Receipt(report.id, standing)
    fork = _fork(record, happened[: seen.version], waiting)
    message = "This game had moved on. Your other moves are kept as a practice game in My games."
    return Receipt(report.id, standing, fork, message)


def _split(happened: Sequence[Event], waiting: Sequence[Waiting]) -> tuple[int, Sequence[Waiting]]:
    """The version that the last command already logged made, and the commands after it."""
    versions = {event.command_id: version for version, event in enumerate(happened, 1)}
    for place in reversed(range(len(waiting))):
        if version := versions.get(waiting[place].command.id):
            return version, waiting[place + 1 :]
    return 0, waiting


def _same_cards(seen: Game, game: Game) -> bool:
    """Whether commands made on `seen` mean the same on `game`."""
    same_line = seen.step is game.step and seen.undone is game.undone
    return same_line and (seen.autoplay, seen.ended_at) == (game.autoplay, game.ended_at)


def _opened(player: Player, game_id: str, opening: Opening) -> GameRecord:
    fields: dict[str, Any]
    if opening.restarts:
        old = access.owned(player, opening.restarts)
        if old.number_is_hidden:
            raise Refusal("forbidden", "This deal is still being played.")
        deal, fields = starting.restart_of(old)
    else:
        deal = picking.by_number(opening.deal or 0)
        fields = {"asked_for": Practice.CHOSEN if opening.chosen else Practice.OFFLINE}
        fields["cells"] = opening.cells
    return starting.new_record(
        player,
        deal,
        id=game_id,
        started_at=timezone.now() - timedelta(milliseconds=opening.age_ms),
        autoplay=opening.autoplay,
        time_limit_ms=opening.time_limit_ms,
        rules_version=opening.rules_version,
        **fields,
    )


def _create(record: GameRecord, copied_events: int = 0) -> GameRecord:
    starting.charge_for_storing(record, copied_events)
    try:
        record.save(force_insert=True)
    except IntegrityError as error:
        raise _Overtaken from error
    return record


def _extend(
    record: GameRecord,
    game: Game,
    waiting: Sequence[Waiting],
    report: Report,
    gap: Gap | None = None,
    *,
    by_token: bool = False,
) -> tuple[Known, str | None]:
    now = now_ms()
    replay = Replay(game, gap or judge_gap(game, waiting, report.elapsed_ms, now), now)
    if not game.is_over and (unranked := ranked.before_command(game, by_token=by_token)):
        replay.add(unranked, game.changed_at)
    replay.play(waiting).until_now(report.elapsed_ms)
    if replay.game.status == "playing" and game.terms.pausable:
        if report.attended:
            presence.expect(record.pk)
        elif not presence.is_on_show(record.pk):
            replay.add(events.Left(), now)
    _append(record, game, replay.events)
    # The device made these very moves, so even a paused game's line tells it nothing new.
    with_line = replay.game.status != "paused" or replay.game.step is not game.step
    return _known(record, replay.game, with_line=with_line), replay.refusal


def _fork(record: GameRecord, shared: Sequence[Event], waiting: Sequence[Waiting]) -> Known:
    """A game of its own, with the log as far as the device knew it, and then the device's moves."""
    fork_id = hashlib.sha256(f"{record.pk} {waiting[0].command.id}".encode()).hexdigest()[:12]
    if not (fork := GameRecord.objects.filter(pk=fork_id).first()):
        limits.NEW_GAMES.charge(record.player_id)
        copied = ("lead_in", "cells", "rules_version", "autoplay", "time_limit_ms", "started_at")
        fields = {name: getattr(record, name) for name in copied}
        # Without a level, it stays out of the statistics.
        fields |= {"id": fork_id, "asked_for": Practice.FORK, "level": ""}
        fork = _create(
            starting.new_record(record.player, picking.by_number(record.deal_id), **fields),
            len(shared),
        )
        _append(fork, fork.begin(), shared)
    happened = log.read_events(fork.pk)
    game = reduce(Game.after, happened, fork.begin())
    rest = _split(happened, waiting)[1]
    known = _extend_fork(fork, game, rest, original=record.pk)
    if known.state.status != "abandoned" or record.number_is_hidden:
        # It shows how the deal ends, or what its number is.
        ranked.after_opening(fork)
    return known


def _extend_fork(
    fork: GameRecord, game: Game, waiting: Sequence[Waiting], original: str = ""
) -> Known:
    """A fork is never left open, where a hint in it would help with the game that it came from."""
    replay = Replay(game, Gap.DEVICES_TIME, now_ms())
    original = original or game.successor or ""
    if waiting and game.successor:
        replay.add(events.Reopened(), game.changed_at)
    if not replay.play(waiting).game.is_over:
        replay.add(events.Abandoned(original), replay.game.changed_at)
    _append(fork, game, replay.events)
    return _known(fork, replay.game, with_line=True)


def _append(record: GameRecord, game: Game, happened: Sequence[Event]) -> None:
    if not log.append_events(record, game, happened):
        raise _Overtaken


def _known(record: GameRecord, game: Game, *, with_line: bool) -> Known:
    line = states.line_of(game) if with_line else None
    return Known(states.state_of(record, game, now_ms()), line)
