"""Copies each finished game into its player's entry, and gives the podium at the end."""

import msgspec
from django.db import transaction
from django.utils import timezone

from games.races.tournaments import standings
from games.races.tournaments.models import Entry, Tournament
from games.runtime.messaging import pubsub

_PODIUM = 3


def collect(tournament_id: str) -> None:
    """Safe to run twice at once, since each update names the game that it collects."""
    due = Entry.objects.filter(tournament=tournament_id, game__ended_at__isnull=False)
    for entry in due.select_related("game"):
        assert entry.game
        game, won = entry.game, entry.game.status == "won"
        elapsed_ms = game.elapsed_ms if won else None
        cell = standings.Cell(game.status, elapsed_ms, game.pk, game.practice or None)
        Entry.objects.filter(pk=entry.pk, game=game).update(
            game=None,
            wins=entry.wins + won,
            elapsed_ms=entry.elapsed_ms + (elapsed_ms or 0),
            results=[*entry.results, msgspec.to_builtins(cell)],
        )
        pubsub.publish("tournament", tournament_id)


def catch_up() -> None:
    """Collects what a crash left, and closes each tournament whose last game has ended."""
    behind = Entry.objects.filter(game__isnull=False, game__ended_at__isnull=False)
    for tournament_id in set(behind.values_list("tournament", flat=True)):
        collect(tournament_id)
    for tournament in Tournament.objects.filter(ends_at__lte=timezone.now(), field=None):
        if not tournament.entries.filter(game__isnull=False).exists():
            _give_podium(tournament)


def _give_podium(tournament: Tournament) -> None:
    order = standings.ranked_entries(tournament)
    is_contest = len(order) > 1 and not tournament.cancelled
    with transaction.atomic():
        for place, entry in order if is_contest else []:
            if place <= _PODIUM and entry.wins:
                Entry.objects.filter(pk=entry.id).update(place=place)
        Tournament.objects.filter(pk=tournament.pk).update(field=len(order))
