"""Keeps each player's streaks, and their rows on the streak boards, in step with their games."""

from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from games.play.models import GameRecord, Study
from games.players.models import Player
from games.runtime import news
from games.runtime.timestamps import from_ms
from games.scores import boards, entries, hands
from games.scores.hands import Hand, Tally
from games.scores.models import Streak


def tallies_of(player: Player) -> dict[str, Tally]:
    stored = player.streaks.values_list("level", "tally")
    return {level: msgspec.convert(tally, Tally) for level, tally in stored}


def hand_on(player: Player, number: int) -> Hand | None:
    """The player's hand on a deal, if it was dealt to them as ranked."""
    return next(iter(_hands_in(player.games.filter(deal_id=number))), None)


def follow(player_id: int, number: int) -> None:
    """Call when something has happened that may decide the player's hand on this deal."""
    dealt = GameRecord.objects.filter(player=player_id, deal_id=number, opened_as="")
    for level, started_at in dealt.exclude(level="").values_list("level", "started_at"):
        with transaction.atomic(savepoint=False):
            player = entries.hold(player_id)
            old = tallies_of(player).get(level, Tally())
            if (new := _tally_after_change(player, level, old, started_at)) != old:
                _store(player, {level: new})


def recount(player: Player) -> None:
    """From all of a player's games. Call it while the player is held."""
    _store(player, hands.tallies(_hands_in(player.games.all())))


def _tally_after_change(player: Player, level: str, old: Tally, changed: datetime) -> Tally:
    """Reads back only to the last loss before the hand that changed."""
    losses = [loss for loss in old.losses if loss.at < changed]
    since = losses[-1].at if losses else from_ms(0)
    dealt = player.games.filter(level=level, opened_as="", started_at__gt=since)
    found = _hands_in(player.games.filter(deal_id__in=dealt.values("deal_id")))
    recent = [hand for hand in found if hand.level == level and hand.started_at > since]
    return hands.tally(recent, losses)


def _hands_in(games: QuerySet[GameRecord]) -> list[Hand]:
    return hands.hands_in(hands.summaries(games, Study.objects.all()))


def _store(player: Player, tallies: dict[str, Tally]) -> None:
    Streak.objects.bulk_create(
        [
            Streak(player=player, level=level, tally=msgspec.to_builtins(tally))
            for level, tally in tallies.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "level"],
        update_fields=["tally"],
    )
    rows = {
        key: entry
        for level, tally in tallies.items()
        for key, entry in boards.streak_entries(level, tally).items()
    }
    if entries.is_listed(player) and entries.replace(player, rows):
        news.announce("boards", None)
