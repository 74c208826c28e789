"""Joining a tournament, and taking its deals in order."""

import threading

from django.conf import settings
from django.utils import timezone

from games.deals import picking
from games.deals.models import Deal
from games.deals.pacing import brief_transaction
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import ranked, starting
from games.play.live import registry
from games.play.models import GameRecord
from games.players.identity import Identity
from games.races.tournaments import results
from games.races.tournaments.kind import TournamentDeal
from games.races.tournaments.models import Entry, Tournament
from games.runtime import limits
from games.runtime.database.pools import on_loop
from games.runtime.messaging import pubsub
from games.runtime.timestamps import to_ms
from games.scores.daily import tries

MOST_PLAYERS = 2000

_dealing = threading.Lock()


def require_running(tournament: Tournament) -> None:
    if tournament.status == "upcoming":
        raise Refusal("not_started", phrase("This tournament has not started yet."))
    if tournament.status != "running":
        raise Refusal("closed", phrase("This tournament is over."))


def next_game(identity: Identity, tournament: Tournament) -> GameRecord:
    """The game in progress, or else one on the player's next deal."""
    entry = _join(identity, tournament)
    while True:
        if entry.game and not on_loop(registry.settled(entry.game)).game.is_over:
            return entry.game
        if entry.game:
            results.collect(tournament.pk)
        elif record := _deal(identity, tournament, entry):
            return record
        entry.refresh_from_db()


def _join(identity: Identity, tournament: Tournament) -> Entry:
    entry = tournament.entries.filter(player=identity.player).first()
    if not entry and tournament.entries.count() >= MOST_PLAYERS:
        raise Refusal(
            "full", phrase("This tournament is full: it holds %(most)d players.", most=MOST_PLAYERS)
        )
    if entry and entry.removed:
        raise Refusal("forbidden", phrase("The organiser has removed you from this tournament."))
    return entry or tournament.entries.get_or_create(player=identity.player)[0]


def _deal(identity: Identity, tournament: Tournament, entry: Entry) -> GameRecord | None:
    """None if another request has dealt this player a game meanwhile."""
    number = len(entry.results) + 1
    if number > tournament.deals:
        raise Refusal("finished", phrase("You have played every deal of this tournament."))
    limits.NEW_GAMES.charge(identity.player.pk)
    deal = _deal_of_round(tournament, number)
    # A start brings a crowd at once. Each pauses after its turn, to let moves in.
    with _dealing, brief_transaction():
        locked = Entry.objects.select_for_update().get(pk=entry.pk)
        if locked.game_id or len(locked.results) >= number:
            return None
        now = timezone.now()
        tournament.refresh_from_db()
        require_running(tournament)
        # The window's close ends the game as its own limit would.
        left_ms = max(1, to_ms(tournament.ends_at) - to_ms(now))
        record = starting.new_record(
            identity.player,
            deal,
            cells=deal.cells,
            started_at=now,
            time_limit_ms=min(settings.TIME_LIMIT_SECONDS * 1000, left_ms),
            contest=TournamentDeal(tournament.pk, number).contest,
            sealed_until=tournament.ends_at,
            by_token=bool(identity.token),
        )
        ranked.after_opening(record)
        record.save(force_insert=True)
        Entry.objects.filter(pk=entry.pk).update(game=record)
        pubsub.publish("tournament", tournament.pk)
    return record


def _deal_of_round(tournament: Tournament, number: int) -> Deal:
    if drawn := tournament.rounds.filter(number=number).select_related("deal").first():
        return drawn.deal
    deal = picking.at_random(tournament.level, tries.seen_by_anyone, [])
    return tournament.rounds.get_or_create(number=number, defaults={"deal": deal})[0].deal
