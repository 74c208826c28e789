"""Decides whether a game is ranked. A ranked game is a first, unaided look at its deal.

A game's opening reason is stored with it and never changes. Every later reason is an event in its
log, so each device hears of it as it hears of a move: a hint's own event, or `Unranked`.
"""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.formats.numbers import PASTED_NUMBERS
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.game import Game
from games.play import hooks
from games.play.live import log
from games.play.models import GameRecord, Practice, Study
from games.players.models import Player
from games.runtime.database.prepared import prepared

# Two clocks that differ by less are taken to agree.
CLOSE_ENOUGH_MS = 500
# For a game that the site itself takes away, so that it is never one of the player's hands.
CALLED_OFF = events.Unranked(Practice.SEEN.value)


def at_opening(player: Player, number: int, *, by_token: bool, asked_for: str = "") -> str:
    """The reason that a new game is practice, or "". `asked_for` is how the player chose it."""
    if asked_for:
        return asked_for
    if by_token:
        return Practice.TOKEN
    return Practice.SEEN if _sightings(player.pk, number) else ""


def against_friend(player: Player, number: int, *, by_token: bool) -> str:
    """Beat my time is never ranked, since its sender knows the deal and could tell."""
    return at_opening(player, number, by_token=by_token) or Practice.FRIEND


def before_command(game: Game, *, by_token: bool) -> events.Unranked | None:
    return _unless_practice(game, Practice.TOKEN) if by_token else None


def at_end_of_day(game: Game) -> events.Unranked | None:
    return _unless_practice(game, Practice.LATE)


def with_time_unknown(game: Game) -> events.Unranked | None:
    return _unless_practice(game, Practice.CLOCK)


def with_devices_time(game: Game) -> events.Unranked | None:
    return _unless_practice(game, Practice.GAP)


def for_time_on_show(game: Game, shown_ms: int, now: int) -> events.Charged | None:
    """Charges for time that the device counted and the server missed, as on a stalled socket."""
    shown_ms = min(shown_ms, now - game.begun_at)
    is_behind = shown_ms - game.clock.elapsed(now) > CLOSE_ENOUGH_MS
    return events.Charged(shown_ms) if is_behind and not game.is_over else None


def after_opening(record: GameRecord, *, replaces: str = "") -> None:
    """A second game on a deal unranks the first, unless it is that game's Restart."""
    if record.opened_as:
        _unrank(_unfinished_on(record.player, record.deal_id).exclude(pk=replaces))


def study(player: Player, number: int, reason: Practice = Practice.STUDIED) -> None:
    """Call before showing a player a deal's cards or moves outside a game of their own."""
    if number in PASTED_NUMBERS:
        return
    if reason == Practice.STUDIED:
        refuse_if_streak_rests_on(player, number)
    has_hand = player.games.filter(deal_id=number, opened_as="").exists()
    with transaction.atomic():
        Study.objects.bulk_create([Study(player=player, deal_number=number)], ignore_conflicts=True)
        if has_hand:
            hooks.note_hand(player.pk, number)
    # A game that is already practice logs nothing, and a replaced one may yet be taken back.
    undecided = player.games.filter(deal_id=number).exclude(status__in=["won", "lost"])
    undecided.filter(helped_at=None).update(helped_at=timezone.now())
    _unrank(_unfinished_on(player, number), reason)
    hooks.score(player.pk)


def refuse_if_streak_rests_on(player: Player, number: int) -> None:
    """A look at the deal would be help, and the player has not been asked about that."""
    if hooks.streak_rests_on(player.pk, number):
        raise Refusal(
            "not_allowed", phrase("Your streak rests on this deal. Finish your hand first.")
        )


def on_reopening(record: GameRecord, game: Game, unplayed: list[str]) -> events.Unranked | None:
    """Unranks a game that is taken back, if the player has played or studied its deal since."""
    used = (
        Q(moved_at__isnull=False) | Q(ended_at=None) | Q(status="lost") | Q(hinted_at__isnull=False)
    )
    others = record.player.games.filter(deal_id=record.deal_id).exclude(pk=record.pk)
    studies = record.player.studies.filter(deal_number=record.deal_id)
    is_known = studies.exists() or others.filter(used).exclude(pk__in=unplayed).exists()
    return _unless_practice(game, Practice.STUDIED) if is_known else None


def before_adoption(guest: Player, player: Player) -> None:
    """Guest and account are one person, so a deal that either has seen counts as seen by both."""
    for games, other, reason in (
        (guest.games.all(), player, Practice.SEEN),
        # Its hand goes on, or a guest could look at a hard one and so call it off.
        (player.games.filter(ended_at=None), guest, Practice.STUDIED),
    ):
        played, studied = other.games.values("deal_id"), other.studies.values("deal_number")
        seen = Q(deal_id__in=played) | Q(deal_id__in=studied)
        _unrank(games.filter(seen, practice=""), reason, even_if_won=True)


def before_review(record: GameRecord) -> None:
    """Call before showing a player what the solver makes of their own finished game."""
    # It may be the discarded restart of a ranked game.
    if _unfinished_on(record.player, record.deal_id).exists():
        raise Refusal("not_allowed", phrase("Finish your ranked game on this deal first."))
    # It may yet be taken back, or share its deal with a restart that a streak rests on.
    others = record.player.games.filter(deal_id=record.deal_id).exclude(status__in=["won", "lost"])
    if others.exists():
        study(record.player, record.deal_id)


def seen_by(players: list[int]) -> list[Exists]:
    """Conditions on a deal, for choosing one that would be ranked for all these players."""
    return [
        Exists(GameRecord.objects.filter(deal_id=OuterRef("pk"), player__in=players)),
        Exists(Study.objects.filter(deal_number=OuterRef("pk"), player__in=players)),
    ]


@prepared
def _sightings(player_id: int, number: int) -> QuerySet[Any, tuple[int]]:
    played = GameRecord.objects.filter(player=player_id, deal_id=number)
    studied = Study.objects.filter(player=player_id, deal_number=number)
    return played.values_list("player").union(studied.values_list("player"))


def _unfinished_on(player: Player, number: int) -> QuerySet[GameRecord]:
    return player.games.filter(deal_id=number, practice="", ended_at=None)


def _unless_practice(game: Game, reason: Practice) -> events.Unranked | None:
    return None if game.practice else events.Unranked(reason.value)


def _unrank(
    records: Iterable[GameRecord], reason: Practice = Practice.STUDIED, *, even_if_won: bool = False
) -> None:
    def decide(game: Game) -> list[events.Event]:
        action = _unless_practice(game, reason) if even_if_won or game.status != "won" else None
        # At the time of the last event, so that a pause or an expiry can still be dated earlier.
        return [events.Event(game.changed_at, action)] if action else []

    for record in records:
        log.amend(record, decide)
