"""A player's games when a guest signs in, and when a player is deleted or asks for their data."""

from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec
from django.db import transaction
from django.db.models import Count

from games.engine.shared.events import Event
from games.play import access, ranked, replacing
from games.play.live import log
from games.play.models import GameRecord, Study
from games.players.models import Player

_LOGS_AT_ONCE = 20
_GAMES_DELETED_AT_ONCE, _EVENTS_DELETED_AT_ONCE = 50, 3000


def adopt_games(guest: Player, player: Player) -> None:
    ranked.before_adoption(guest, player)
    if in_progress := access.current(player):
        _set_aside_untouched(guest, in_progress)
    guest.games.update(player=player)
    studied = guest.studies.values("deal_number", "first_at")
    Study.objects.bulk_create(
        [Study(player=player, **study) for study in studied], ignore_conflicts=True
    )


def _set_aside_untouched(guest: Player, in_progress: GameRecord) -> None:
    """Withdraws the guest's unplayed hands if the account has a game in progress."""
    for record in guest.games.filter(ended_at=None, moved_at=None):
        if in_progress.moved_at and not record.kind.terms.one_try:
            replacing.withdraw(record, in_progress.pk)


def delete_some_games(player: Player) -> bool:
    some = GameRecord.objects.filter(pk__in=player.games.values("pk")[:_GAMES_DELETED_AT_ONCE])
    chosen, events = list[str](), 0
    for game_id, length in some.annotate(length=Count("events")).values_list("pk", "length"):
        events += length
        if chosen and events > _EVENTS_DELETED_AT_ONCE:
            break
        chosen.append(game_id)
    if chosen:
        with transaction.atomic():
            # Scoring takes this lock too, or the two could each wait for the other's rows.
            list(Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values("pk"))
            games = GameRecord.objects.filter(pk__in=chosen)
            # A move or a win committed part of the way through would make the deletion fail.
            list(games.select_for_update().values_list("pk"))
            games.delete()
    return bool(chosen)


def download(player: Player) -> dict[str, Iterable[object]]:
    hidden = [game.deal_id for game in player.games.filter(ended_at=None) if game.number_is_hidden]
    studies = player.studies.exclude(deal_number__in=hidden)
    return {"games": _games(player), "deals_studied": studies.values_list("deal_number", flat=True)}


def _games(player: Player) -> Iterator[dict[str, object]]:
    records = player.games.order_by("started_at").iterator()
    while some := list(islice(records, _LOGS_AT_ONCE)):
        yield from map(_describe, some, log.read_events_after([(record.pk, 0) for record in some]))


def _describe(record: GameRecord, happened: list[Event]) -> dict[str, object]:
    fields = {field.name: getattr(record, field.attname) for field in GameRecord._meta.fields}
    if record.number_is_hidden:
        fields |= {"deal": None, "deal_name": "", "layout": ""}
    fields["events"] = [{"at": event.at, **msgspec.to_builtins(event.action)} for event in happened]
    return fields
