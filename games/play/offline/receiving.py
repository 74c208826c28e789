"""Stores what devices played while cut off. Whatever is sent twice is applied once.

A command is applied, or kept in a fork, or the receipt says why it was left out.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import accumulate
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from games.deals import picking
from games.deals.pacing import brief_transaction
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.game import Game
from games.engine.shared.opening import practice_reason
from games.play import access, hooks, ranked, replacing, sharing, starting
from games.play.live import log, presence, registry
from games.play.models import GameRecord
from games.play.offline import fitting, forks, storing
from games.play.offline.judging import Gap, Judgement, judge_gap
from games.play.offline.reports import Copy, Opening, Report, Reports, Waiting
from games.players.identity import Identity
from games.players.models import Player
from games.runtime import api, limits
from games.runtime.database.pools import on_loop
from games.runtime.slugs import slug_from
from games.runtime.timestamps import now_ms

_ATTEMPTS = 5
_EVENTS_READ_AS_ONE_COMMAND = 20
_MOVED_ON = phrase(
    "A game moved on elsewhere. Your moves here are kept as a practice game in My games."
)
_LOST = phrase(
    "The server no longer had that game. Your moves are kept as a practice game in My games."
)


class Receipt(msgspec.Struct):
    """`game` is null if there is no such game. `fork` holds the moves that no longer fitted."""

    id: str
    game: storing.Known | None
    fork: storing.Known | None = None
    # What the player should be told.
    message: str | None = None
    # Whether the cards lie as the device left them.
    in_step: bool = False


def receive(identity: Identity, reports: Reports) -> list[Receipt]:
    player = identity.player
    limits.OFFLINE_COMMANDS.charge(player.pk, reports.commands + len(reports.games))
    limits.NEW_GAMES.charge(player.pk, sum(bool(game.opening) for game in reports.games))
    on_loop(registry.read_games(list(player.games.filter(pk__in=[g.id for g in reports.games]))))
    return [_receive(identity, report) for report in reports.games]


def _receive(identity: Identity, report: Report) -> Receipt:
    player = identity.player
    for _ in range(_ATTEMPTS):
        try:
            if record := player.games.filter(pk=report.id).first():
                return _continue(identity, record, report)
            return _begin(player, report)
        except storing.Overtaken:
            continue
        except limits.RateLimited:
            raise
        except Refusal as refusal:
            return Receipt(report.id, None, message=_unsaved(refusal.message))
    raise api.unavailable()


def _begin(player: Player, report: Report) -> Receipt:
    opening, copy = report.opening, report.copy
    is_taken = GameRecord.objects.filter(pk=report.id).exclude(player=player).exists()
    has_no_origin = not opening or (
        opening.restarts and not player.games.filter(pk=opening.restarts).exists()
    )
    if is_taken or has_no_origin:
        fork_id = forks.id_for(report.id, report.waiting)
        if not fork_id:
            return Receipt(report.id, None)
        if not (copy and copy.opening):
            raise access.not_found()
        lost = _opened(player, report.id, copy.opening)
        return _fork(Receipt(report.id, None, message=_LOST), fork_id, lost, copy, report.waiting)
    assert opening
    record = _opened(player, report.id, opening)
    game = record.begin()
    judged = Judgement(game, Gap.DEVICES_TIME, now_ms()).play(report.waiting, report.elapsed_ms)
    with brief_transaction():
        receipt = _store(storing.create(record), game, judged, report)
        # A restart that was taken back unplayed shows nothing new of its deal.
        if judged.game.is_played or not judged.game.successor:
            ranked.after_opening(record)
        if opening.restarts:
            sharing.pass_on(player.games.get(pk=opening.restarts), record)
            _join_its_hand(record, opening.restarts)
    # The device had asked the server for this hand, and heard no answer.
    for unseen in player.games.filter(pk=slug_from(record.pk)):
        replacing.withdraw(unseen, record.pk)
    return receipt


def _join_its_hand(restart: GameRecord, restarted: str) -> None:
    """Has the hand scored again: it counted as given up until this restart arrived."""
    games = restart.player.games
    # It may have been restarted on the server too, by a request whose answer was lost.
    others = games.filter(pk__in=games.filter(pk=restarted).values("successor"))
    for other in others.filter(deal=restart.deal_id).exclude(pk=restart.pk):
        replacing.set_aside(other, restart.pk)
    hooks.note_hand(restart.player_id, restart.deal_id)
    transaction.on_commit(lambda: hooks.score(restart.player_id), robust=True)


def _continue(identity: Identity, record: GameRecord, report: Report) -> Receipt:
    happened = log.read_events(record.pk)
    limits.OFFLINE_COMMANDS.charge(record.player_id, len(happened) // _EVENTS_READ_AS_ONE_COMMAND)
    history = list(accumulate(happened, Game.after, initial=record.begin()))
    applied, waiting = storing.split(happened, report.waiting)
    game, unseen = history[-1], history[max(applied, report.version) :]
    fork_id = forks.id_for(record.pk, waiting)
    has_forked = fork_id and record.player.games.filter(pk=fork_id).exists()
    now = now_ms()
    fit = fitting.fit(record, game, [] if has_forked else unseen, waiting, now)
    judged = Judgement(game, Gap.NONE, now)
    for event in fit.first:
        judged.add(event.action, event.at, event.command_id)
    if fit.applies or fit.in_step:
        # Rivals are compared by their times, ranked or not.
        judged.gap = (
            Gap.CHARGED
            if record.kind.has_rivals
            else judge_gap(judged.game, fit.applies, report.elapsed_ms, now)
        )
    unranked = ranked.before_command(judged.game, by_token=bool(identity.token))
    if unranked and not judged.game.is_over:
        judged.add(unranked, game.changed_at)
    judged.play(fit.applies, report.elapsed_ms)
    with brief_transaction():
        receipt = _store(record, game, judged, report)
        if game.successor and not judged.game.is_over:
            replacing.give_way(fit.newest, record)
    receipt.in_step &= fit.in_step
    receipt.message = receipt.message or fit.message
    if fit.in_step or not fork_id:
        return receipt
    seen = forks.copy_of(unseen[0]) if unseen else report.copy
    if not seen:
        receipt.message = _unsaved(phrase("The server has an earlier copy of that game."))
        return receipt
    receipt.message = _MOVED_ON if unseen else _LOST
    return _fork(receipt, fork_id, record, seen, waiting)


def _store(record: GameRecord, game: Game, judged: Judgement, report: Report) -> Receipt:
    if judged.game.status == "playing" and game.terms.pausable:
        if report.attended:
            presence.expect(record.pk)
        elif not presence.is_on_show(record.pk):
            judged.add(events.Left(), judged.now)
    storing.append(record, game, judged.events, judged.game)
    # The device made these very moves, so even a paused game's line tells it nothing new.
    with_line = judged.game.status != "paused" or judged.game.step is not game.step
    known = storing.known(record, judged.game, with_line=with_line)
    message = judged.refusal and _left_out(judged.refusal)
    return Receipt(report.id, known, message=message, in_step=not judged.refusal)


def _fork(
    receipt: Receipt, fork_id: str, original: GameRecord, seen: Copy, waiting: Sequence[Waiting]
) -> Receipt:
    receipt.fork, refusal = forks.branch(fork_id, original, seen, waiting)
    if refusal:
        receipt.message = phrase(
            "%(what)s %(advice)s", what=receipt.message, advice=_left_out(refusal)
        )
    return receipt


def _unsaved(reason: str) -> str:
    return phrase("Moves made offline could not be saved. %(reason)s", reason=reason)


def _left_out(reason: str) -> str:
    return phrase("Some moves made offline were left out. %(reason)s", reason=reason)


def _opened(player: Player, game_id: str, opening: Opening) -> GameRecord:
    fields: dict[str, Any]
    if opening.restarts:
        old = access.owned(player, opening.restarts)
        if old.number_is_hidden:
            raise Refusal("forbidden", phrase("This deal is still being played."))
        deal, fields = starting.restart_of(old)
    elif opening.puzzle is not None:
        deal, fields = starting.from_puzzle(hooks.puzzle_opening(opening.puzzle))
    else:
        deal = picking.by_number(opening.deal or 0)
        reason = practice_reason(midway=False, restarts=False, chosen=opening.chosen)
        fields = {"asked_for": reason, "cells": opening.cells}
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
