"""Each player's streaks, as stored and as worked out from their games."""

from datetime import datetime
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import QuerySet

from games.play.models import GameRecord, Study
from games.players.models import Player
from games.runtime.database.prepared import prepared
from games.runtime.database.sql import upsert_rows
from games.runtime.timestamps import from_ms
from games.scores.hands import outcomes
from games.scores.hands.outcomes import Hand, Tally
from games.scores.models import Streak


def tallies_of(player: Player) -> dict[str, Tally]:
    return _tallies_of(player.pk)


def _tallies_of(player_id: int) -> dict[str, Tally]:
    return {level: msgspec.convert(tally, Tally) for level, tally in _stored_tallies(player_id)}


@prepared
def _stored_tallies(player_id: int) -> QuerySet[Streak, tuple[str, Any]]:
    return Streak.objects.filter(player=player_id).values_list("level", "tally")


def hand_on(player: Player, number: int) -> Hand | None:
    """The player's hand on a deal, if it was dealt to them as ranked."""
    return next(iter(outcomes.hands_in(_games_on(player.pk, number))), None)


@prepared
def _games_on(player_id: int, number: int) -> QuerySet[Any, tuple[Any, ...]]:
    return _summaries(GameRecord.objects.filter(player=player_id, deal_id=number))


def after_changes(player_id: int, dealt: list[GameRecord]) -> dict[str, Tally]:
    """The tallies that differ, now that something has happened to these ranked openings."""
    earliest = {
        game.level: game.started_at
        for game in sorted(dealt, key=attrgetter("started_at"), reverse=True)
        if game.level
    }
    stored, changed = _tallies_of(player_id) if earliest else {}, {}
    for level, started_at in earliest.items():
        old = stored.get(level, Tally())
        if (new := _tally_after_change(player_id, level, old, started_at)) != old:
            changed[level] = new
    return changed


def recounted(player_id: int) -> dict[str, Tally]:
    games = GameRecord.objects.filter(player=player_id)
    return outcomes.tallies(outcomes.hands_in(_summaries(games).iterator()))


def _tally_after_change(player_id: int, level: str, old: Tally, changed: datetime) -> Tally:
    """Reads back only to the last loss or checkpoint before the hand that changed."""
    losses = [loss for loss in old.losses if loss.at < changed]
    checkpoint = old.checkpoint if old.checkpoint and old.checkpoint.at < changed else None
    since = checkpoint.at if checkpoint else losses[-1].at if losses else from_ms(0)
    found = outcomes.hands_in(_games_on_deals_since(player_id, level, since))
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


def store(player_id: int, tallies: dict[str, Tally]) -> None:
    rows = [(player_id, *each) for each in tallies.items()]
    upsert_rows(Streak, ("player_id", "level"), ("tally",), rows)
