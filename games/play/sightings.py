"""Which deals a player has seen. A ranked game is a first and only look at its deal."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from games.engine import events
from games.play import tables
from games.play.models import GameRecord, Practice, Study
from games.players.models import Player
from games.runtime.lanes import on_loop


def seen_by(players: Iterable[Player]) -> tuple[Exists, Exists]:
    """Conditions on a query of deals."""
    return (
        Exists(GameRecord.objects.filter(deal=OuterRef("pk"), player__in=players)),
        Exists(Study.objects.filter(deal_number=OuterRef("pk"), player__in=players)),
    )


def has_seen(player: Player, number: int, *, besides: Iterable[str] = ()) -> bool:
    return (
        player.games.filter(deal_id=number).exclude(pk__in=besides).exists()
        or player.studies.filter(deal_number=number).exists()
    )


def study(player: Player, number: int, reason: Practice = Practice.STUDIED) -> None:
    """Call before showing a player a deal's cards or moves outside a game of their own."""
    Study.objects.bulk_create([Study(player=player, deal_number=number)], ignore_conflicts=True)
    unrank_games_on(player, number, reason)


def ranked_games_on(player: Player, number: int) -> list[GameRecord]:
    return list(player.games.filter(deal_id=number, practice="", ended_at=None))


def unrank_games_on(player: Player, number: int, reason: Practice, *, spare: str = "") -> None:
    for record in ranked_games_on(player, number):
        if record.pk != spare:
            unrank(record, reason)


def unrank(record: GameRecord, reason: Practice) -> None:
    action = events.Unranked(reason.value)
    on_loop(
        tables.intervene(
            record,
            lambda table: None if table.game.practice or table.game.status == "won" else action,
        )
    )
