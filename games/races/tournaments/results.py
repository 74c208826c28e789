"""Copies each finished game into its player's entry, and gives the podium at the end."""

import msgspec
from django.db import transaction
from django.utils import timezone

from games.play import deal_results
from games.play.models import GameRecord
from games.races.tournaments import standings
from games.races.tournaments.models import Entry, Round, Tournament
from games.runtime.messaging import pubsub

_PODIUM = 3


def collect(tournament_id: str) -> None:
    """Safe to run twice at once, since each update names the game that it collects."""
    due = Entry.objects.filter(tournament=tournament_id, game__ended_at__isnull=False)
    for entry in due.select_related("game", "tournament"):
        assert entry.game
        game = entry.game
        # A game can outlast a tournament that was cancelled.
        won = game.status == "won" and not entry.tournament.cancelled
        elapsed_ms = game.elapsed_ms if won else None
        cell = standings.Cell("won" if won else "lost", elapsed_ms, game.pk, game.practice or None)
        Entry.objects.filter(pk=entry.pk, game=game).update(
            game=None,
            wins=entry.wins + won,
            elapsed_ms=entry.elapsed_ms + (elapsed_ms or 0),
            results=[*entry.results, msgspec.to_builtins(cell)],
        )
        pubsub.publish("tournament", tournament_id)


def follow_strike(game: GameRecord, is_struck: bool) -> None:
    """A struck win counts for nothing, even after the end. Call it in a transaction."""
    rounds = Round.objects.filter(deal=game.deal_id).values("tournament")
    for entry in Entry.objects.select_for_update().filter(
        player=game.player_id, tournament__in=rounds
    ):
        cells = msgspec.convert(entry.results, list[standings.Cell])
        for cell in cells:
            if cell.game == game.pk and cell.elapsed_ms is not None:
                cell.status = "struck" if is_struck else "won"
        times = [cell.elapsed_ms or 0 for cell in cells if cell.status == "won"]
        entry.results, entry.wins, entry.elapsed_ms = (
            msgspec.to_builtins(cells),
            len(times),
            sum(times),
        )
        entry.save(update_fields=["results", "wins", "elapsed_ms"])
        # The podium is then given again.
        Tournament.objects.filter(pk=entry.tournament_id).update(field=None)
        pubsub.publish("tournament", entry.tournament_id)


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
    deal_results.recount(list(tournament.rounds.values_list("deal", flat=True)))
    with transaction.atomic():
        tournament.entries.exclude(place=None).update(place=None)
        for place, entry in order if is_contest else []:
            if place <= _PODIUM and entry.wins:
                Entry.objects.filter(pk=entry.id).update(place=place)
        Tournament.objects.filter(pk=tournament.pk).update(field=len(order))
