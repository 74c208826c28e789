"""Brings a player's results, hands, streaks and board rows up to date with their games.

Whatever changes those games leaves a note in its own transaction, so a crash loses nothing. The
work is done afterwards, and its reading is outside any transaction, so no move waits for it.
"""

import logging
import time
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from games.play.models import GameRecord
from games.runtime.database import contention, outages
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import insert_rows
from games.scores.boards import definitions, entries
from games.scores.daily import months
from games.scores.hands import outcomes, streaks
from games.scores.models import Result, StaleRows

logger = logging.getLogger(__name__)


def note(player_id: int, number: int | None = None) -> None:
    """Notes that the player's hand on this deal may have changed, or with no deal, any hand."""
    insert_rows(StaleRows, ("player_id", "deal"), [(player_id, number)])


def rebuild(player_id: int) -> None:
    """Rescores all of the player's games, once the caller's transaction is committed."""
    note(player_id)
    transaction.on_commit(lambda: catch_up(player_id), robust=True)


def catch_up_on_everyone(seconds: float = 30) -> None:
    """For notes that a crash or an upgrade has left. One player's failure holds up no other."""
    until = time.monotonic() + seconds
    for player_id in StaleRows.objects.values_list("player", flat=True).distinct():
        if time.monotonic() > until:
            return
        try:
            catch_up(player_id)
        except Exception as error:
            if outages.is_outage(error):
                raise
            logger.exception("Player %s could not be scored", player_id)
        contention.let_others_write()


def catch_up(player_id: int) -> None:
    while (notes := _notes_on(player_id)) and not _score(player_id, notes):
        pass


def _score(player_id: int, notes: list[tuple[int, int | None]]) -> bool:
    """False if another thread or process has dealt with any of the notes meanwhile."""
    numbers = {number for _, number in notes}
    named = list(filter(None, numbers))
    wins = list(_results_of(_unscored_wins(player_id, named)))
    hands = streaks.changes(player_id, None if None in numbers else named)
    if None in numbers:
        listed = Result.objects.filter(player=player_id, standing=Result.Standing.LISTED)
        rows = entries.rebuilt(player_id, [*definitions.contenders(listed), *wins])
    else:
        rows = entries.improved(player_id, wins)
    for level, tally in hands.tallies.items():
        rows |= definitions.streak_entries(level, tally)
    for level, form in hands.forms.items():
        rows |= definitions.form_entries(level, form)
    rows |= months.totals(player_id, wins, every_month=None in numbers)
    with transaction.atomic():
        own = StaleRows.objects.filter(pk__in=[key for key, _ in notes], player=player_id)
        if own.delete()[0] < len(notes):
            transaction.set_rollback(True)
            return False
        # A deleted player's games may have gone since they were read.
        if any(not player.deleted_at for player in entries.locked(player_id)):
            Result.objects.bulk_create(wins)
            streaks.store(player_id, hands)
            entries.place(player_id, rows)
    return True


def _results_of(wins: list[GameRecord]) -> Iterator[Result]:
    for game in wins:
        assert game.ended_at
        is_held = outcomes.is_too_fast(game.moves, game.elapsed_ms)
        yield Result(
            game=game,
            player_id=game.player_id,
            level=game.level,
            daily=game.kind.daily,
            elapsed_ms=game.elapsed_ms,
            moves=game.moves,
            over_par=game.moves - (game.par or 0),
            unbroken=not (game.undos or game.pauses),
            won_at=game.ended_at,
            standing=Result.Standing.HELD if is_held else Result.Standing.LISTED,
        )


@prepared
def _notes_on(player_id: int) -> QuerySet[StaleRows, tuple[int, int | None]]:
    return StaleRows.objects.filter(player=player_id).values_list("pk", "deal")


@prepared
def _unscored_wins(player_id: int, numbers: list[int]) -> QuerySet[GameRecord]:
    games = GameRecord.objects.filter(player=player_id, deal_id__in=numbers)
    return games.filter(status="won", practice="", result=None)
