"""Keeps moves that no longer fit their game, as a practice game of their own."""

import hashlib
from collections.abc import Sequence
from functools import reduce

from django.db import transaction

from games.deals import picking
from games.engine import events
from games.engine.events import Event
from games.engine.game import Game
from games.play import ranked, starting
from games.play.live import log
from games.play.models import GameRecord, Practice
from games.play.offline import storing
from games.play.offline.judging import Gap, Judgement
from games.play.offline.reports import Waiting
from games.runtime import limits
from games.runtime.timestamps import now_ms


@transaction.atomic
def branch(
    record: GameRecord, shared: Sequence[Event], waiting: Sequence[Waiting]
) -> storing.Known:
    """A game of its own, with the log as far as the device knew it, and then the device's moves."""
    fork_id = hashlib.sha256(f"{record.pk} {waiting[0].command.id}".encode()).hexdigest()[:12]
    if not (fork := GameRecord.objects.filter(pk=fork_id).first()):
        limits.NEW_GAMES.charge(record.player_id)
        copied = ("lead_in", "cells", "rules_version", "autoplay", "time_limit_ms", "started_at")
        fields = {name: getattr(record, name) for name in copied}
        # Without a level, it stays out of the statistics.
        fields |= {"id": fork_id, "asked_for": Practice.FORK, "level": ""}
        # Its deal stays as secret as that of the game that it came from.
        fields["sealed_until"] = record.sealed_until if record.number_is_hidden else None
        fork = storing.create(
            starting.new_record(record.player, picking.by_number(record.deal_id), **fields),
            len(shared),
        )
        storing.append(fork, fork.begin(), shared)
    happened = log.read_events(fork.pk)
    game = reduce(Game.after, happened, fork.begin())
    rest = storing.split(happened, waiting)[1]
    known = extend(fork, game, rest, original=record.pk)
    if known.state.status != "abandoned":
        # It shows how the deal ends.
        ranked.after_opening(fork)
    return known


def extend(
    fork: GameRecord, game: Game, waiting: Sequence[Waiting], original: str = ""
) -> storing.Known:
    """A fork is never left open, where a hint in it would help with the game that it came from."""
    judged = Judgement(game, Gap.DEVICES_TIME, now_ms())
    original = original or game.successor or ""
    if waiting and game.successor:
        judged.add(events.Reopened(), game.changed_at)
    if not judged.play(waiting).game.is_over:
        judged.add(events.Abandoned(original), judged.game.changed_at)
    storing.append(fork, game, judged.events)
    return storing.known(fork, judged.game, with_line=True)
