"""Keeps each player's streaks, and their rows on the streak boards, in step with their games."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from games.play.models import GameRecord, Study
from games.players.models import Player
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import upsert_rows
from games.runtime.timestamps import from_ms
from games.scores.boards import definitions, entries
from games.scores.boards.definitions import StreakRows
from games.scores.hands import outcomes
from games.scores.hands.outcomes import Hand, Tally
from games.scores.models import Streak


def tallies_of(player: Player) -> dict[str, Tally]:
    return {level: msgspec.convert(tally, Tally) for level, tally in _stored_tallies(player.pk)}


@prepared
def _stored_tallies(player_id: int) -> QuerySet[Streak, tuple[str, Any]]:
    return Streak.objects.filter(player=player_id).values_list("level", "tally")


def hand_on(player: Player, number: int) -> Hand | None:
    """The player's hand on a deal, if it was dealt to them as ranked."""
    return next(iter(outcomes.hands_in(_games_on(player.pk, number))), None)


@prepared
def _games_on(player_id: int, number: int) -> QuerySet[Any, tuple[Any, ...]]:
    return _summaries(GameRecord.objects.filter(player=player_id, deal_id=number))


@prepared
def _ranked_openings(player_id: int, number: int) -> QuerySet[GameRecord, tuple[str, datetime]]:
    dealt = GameRecord.objects.filter(player=player_id, deal_id=number, opened_as="")
    return dealt.exclude(level="").values_list("level", "started_at")


def follow(player_id: int, number: int) -> None:
    """Call when something has happened that may decide the player's hand on this deal."""
    if _ranked_openings(player_id, number):
        with transaction.atomic(savepoint=False):
            player = entries.lock(player_id)
            entries.place(player, streaks=retally(player, number))


def retally(player: Player, number: int) -> StreakRows:
    """As `follow`, for a player who is held. The caller places the rows."""
    tallies, changed = tallies_of(player), {}
    for level, started_at in _ranked_openings(player.pk, number):
        old = tallies.get(level, Tally())
        if (new := _tally_after_change(player, level, old, started_at)) != old:
            tallies[level] = changed[level] = new
    return _store(player, changed)


def recount(player: Player) -> None:
    """From all of a player's games. Call it while the player is held."""
    tallies = outcomes.tallies(outcomes.hands_in(_summaries(player.games.all())))
    entries.place(player, streaks=_store(player, tallies))


def _tally_after_change(player: Player, level: str, old: Tally, changed: datetime) -> Tally:
    """Reads back only to the last loss or checkpoint before the hand that changed."""
    losses = [loss for loss in old.losses if loss.at < changed]
    checkpoint = old.checkpoint if old.checkpoint and old.checkpoint.at < changed else None
    since = checkpoint.at if checkpoint else losses[-1].at if losses else from_ms(0)
    found = outcomes.hands_in(_games_on_deals_since(player.pk, level, since))
    recent = [hand for hand in found if hand.level == level and hand.started_at > since]
    return outcomes.tally(recent, losses, checkpoint)


@prepared
def _games_on_deals_since(
    player_id: int, level: str, since: datetime
) -> QuerySet[Any, tuple[Any, ...]]:
    games = GameRecord.objects.filter(player=player_id)
    dealt = games.filter(level=level, opened_as="", started_at__gt=since)
    return _summaries(games.filter(deal_id__in=dealt.values("deal_id")))


def _summaries(games: QuerySet[GameRecord]) -> QuerySet[Any, tuple[Any, ...]]:
    return outcomes.summaries(games, Study.objects.all())


def _store(player: Player, tallies: dict[str, Tally]) -> StreakRows:
    stored = [(player.pk, *each) for each in tallies.items()]
    upsert_rows(Streak, ("player_id", "level"), ("tally",), stored)
    return {
        key: entry
        for level, tally in tallies.items()
        for key, entry in definitions.streak_entries(level, tally).items()
    }
