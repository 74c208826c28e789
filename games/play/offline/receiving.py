"""Stores what devices played while cut off. Whatever is sent twice is applied once."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import accumulate
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from games.deals import picking
from games.engine import events
from games.engine.game import Game
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import access, ranked, replacing, starting
from games.play.live import log, presence, registry
from games.play.models import GameRecord, Practice
from games.play.offline import forks, storing
from games.play.offline.judging import CARD_COMMANDS, Gap, Judgement, judge_gap
from games.play.offline.reports import Opening, ReopenCommand, Report, Reports, Waiting
from games.players.identity import Identity
from games.players.models import Player
from games.runtime import api, limits
from games.runtime.lanes import on_loop
from games.runtime.timestamps import now_ms

_ATTEMPTS = 5
_EVENTS_READ_AS_ONE_COMMAND = 20


class Receipt(msgspec.Struct):
    """`game` is null if there is no such game. `fork` holds the moves that no longer fitted."""

    id: str
    game: storing.Known | None
    fork: storing.Known | None = None
    # What the player should be told.
    message: str | None = None


def receive(identity: Identity, reports: Reports) -> list[Receipt]:
    player = identity.player
    limits.OFFLINE_COMMANDS.charge(player.pk, reports.commands + len(reports.games))
    limits.NEW_GAMES.charge(player.pk, sum(bool(game.opening) for game in reports.games))
    on_loop(registry.read_games(list(player.games.filter(pk__in=[g.id for g in reports.games]))))
    receipts = [_receive(identity, report) for report in reports.games]
    # Last, since it depends on what became of the hands dealt meanwhile.
    for report in reports.games:
        if any(isinstance(each.command, ReopenCommand) for each in report.waiting):
            for record in player.games.filter(pk=report.id, ended_at=None):
                ranked.on_reopening(record)
                ranked.after_opening(record)
    return receipts


def _receive(identity: Identity, report: Report) -> Receipt:
    for _ in range(_ATTEMPTS):
        try:
            is_new = report.opening and not GameRecord.objects.filter(pk=report.id).exists()
            return _begin(identity.player, report) if is_new else _continue(identity, report)
        except storing.Overtaken:
            continue
        except limits.RateLimited:
            raise
        except Refusal as refusal:
            return Receipt(
                report.id,
                None,
                message=phrase(
                    "Moves made offline could not be saved. %(reason)s", reason=refusal.message
                ),
            )
    raise api.unavailable()


@transaction.atomic
def _begin(player: Player, report: Report) -> Receipt:
    assert report.opening
    record = storing.create(_opened(player, report.id, report.opening))
    known, refusal = _extend(record, record.begin(), report.waiting, report, Gap.DEVICES_TIME)
    if report.opening.restarts:
        _supersede_restart(player, report.opening.restarts, record)
    # A restart that was taken back untouched shows nothing new of its deal.
    if known.state.status != "abandoned" or len(report.waiting) > 1:
        ranked.after_opening(record)
    return Receipt(report.id, known, message=refusal)


def _supersede_restart(player: Player, restarted: str, record: GameRecord) -> None:
    """The server may have made a restart too, whose answer never reached the device."""
    successor = player.games.filter(pk=restarted).values("successor")
    for unheard_of in player.games.filter(pk__in=successor).exclude(pk=record.pk):
        replacing.set_aside(unheard_of, record.pk)


def _continue(identity: Identity, report: Report) -> Receipt:
    record = access.owned(identity.player, report.id)
    happened = log.read_events(record.pk)
    limits.OFFLINE_COMMANDS.charge(record.player_id, len(happened) // _EVENTS_READ_AS_ONE_COMMAND)
    if report.version > len(happened):
        raise Refusal("not_found", phrase("The server has an earlier copy of that game."))
    history = list(accumulate(happened, Game.after, initial=record.begin()))
    applied, waiting = storing.split(happened, report.waiting)
    seen, game = history[max(applied, report.version)], history[-1]
    if record.opened_as == Practice.FORK:
        return Receipt(report.id, forks.extend(record, game, waiting))
    # As for taking a game back online.
    too_late = game.successor and GameRecord.objects.filter(pk=game.successor, moved=True).exists()
    if _same_cards(seen, game) and not too_late:
        # Rivals are compared by their times, ranked or not.
        gap = Gap.CHARGED if record.kind.has_rivals else None
        known, refusal = _extend(record, game, waiting, report, gap, by_token=bool(identity.token))
        return Receipt(report.id, known, message=refusal)
    standing = storing.known(record, game, with_line=game.status != "paused")
    if not any(isinstance(each.command, CARD_COMMANDS) for each in waiting):
        return Receipt(report.id, standing)
    fork = forks.branch(record, happened[: seen.version], waiting)
    message = phrase(
        "This game had moved on. Your other moves are kept as a practice game in My games."
    )
    return Receipt(report.id, standing, None if record.number_is_hidden else fork, message)


def _same_cards(seen: Game, game: Game) -> bool:
    """Whether commands made on `seen` mean the same on `game`."""
    same_line = seen.step is game.step and seen.undone is game.undone
    return same_line and (seen.autoplay, seen.ended_at) == (game.autoplay, game.ended_at)


def _opened(player: Player, game_id: str, opening: Opening) -> GameRecord:
    fields: dict[str, Any]
    if opening.restarts:
        old = access.owned(player, opening.restarts)
        if old.number_is_hidden:
            raise Refusal("forbidden", phrase("This deal is still being played."))
        deal, fields = starting.restart_of(old)
    elif opening.puzzle is not None:
        deal, fields = starting.from_puzzle(starting.puzzles.opening_of(opening.puzzle))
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


def _extend(
    record: GameRecord,
    game: Game,
    waiting: Sequence[Waiting],
    report: Report,
    gap: Gap | None = None,
    *,
    by_token: bool = False,
) -> tuple[storing.Known, str | None]:
    now = now_ms()
    judged = Judgement(game, gap or judge_gap(game, waiting, report.elapsed_ms, now), now)
    if not game.is_over and (unranked := ranked.before_command(game, by_token=by_token)):
        judged.add(unranked, game.changed_at)
    judged.play(waiting, report.elapsed_ms)
    if judged.game.status == "playing" and game.terms.pausable:
        if report.attended:
            presence.expect(record.pk)
        elif not presence.is_on_show(record.pk):
            judged.add(events.Left(), now)
    storing.append(record, game, judged.events)
    # The device made these very moves, so even a paused game's line tells it nothing new.
    with_line = judged.game.status != "paused" or judged.game.step is not game.step
    return storing.known(record, judged.game, with_line=with_line), judged.refusal
