"""Which of a player's games count for a deal. No game counts while its number is hidden."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.shared.rules.dealing import LAST_DEAL
from games.engine.shared.rules.position import STANDARD_CELLS
from games.play.models import GameRecord, Practice, Study, has_hidden_number
from games.players.models import Player

_STUDIED_MEANWHILE = Exists(
    Study.objects.filter(
        player=OuterRef("player"),
        deal_number=OuterRef("deal_id"),
        first_at__range=(OuterRef("started_at"), OuterRef("ended_at")),
    )
)
WON_UNAIDED = (
    Q(status="won", hinted_at=None, helped_at=None)
    & ~Q(practice=Practice.HELPED)
    & ~_STUDIED_MEANWHILE
)


def whole_games(player: Player, cells: int = STANDARD_CELLS) -> QuerySet[GameRecord]:
    """Those played from the deal's start."""
    return player.games.filter(cells=cells, lead_in=[]).exclude(has_hidden_number())


def best_on(player: Player, number: int, cells: int) -> GameRecord | None:
    won = whole_games(player, cells).filter(WON_UNAIDED, deal_id=number)
    return won.order_by("elapsed_ms", "moves").first()


def chosen_games(player: Player) -> QuerySet[GameRecord]:
    return player.games.filter(opened_as=Practice.CHOSEN, cells=STANDARD_CELLS)


def last_chosen(player: Player) -> int | None:
    """The latest deal chosen by number that was then won, with help or after a restart too."""
    was_chosen = Exists(chosen_games(player).filter(deal_id=OuterRef("deal_id")))
    won = whole_games(player).filter(was_chosen, status="won", contest="", deal_id__lte=LAST_DEAL)
    return won.exclude(practice="").order_by("-started_at").values_list("deal", flat=True).first()
