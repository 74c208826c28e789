"""A Perfect game is a win without help in a proved par.

It is read from the deal as that is now, so an old win becomes perfect once its par is proved.
"""

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When

from games.deals.models import LEVEL_WITH_CELLS, Deal
from games.engine.shared.rules.position import STANDARD_CELLS
from games.play.models import GameRecord
from games.runtime.database.prepared import prepared
from games.scores.collection.wins import WON_UNAIDED

_CELLS_OF_DEAL = Case(
    *(When(level=level.value, then=cells) for cells, level in LEVEL_WITH_CELLS.items()),
    default=STANDARD_CELLS,
)
# A subquery, since a join would drop the games on deals outside the catalogue.
_PAR_IF_PROVED = Subquery(
    Deal.objects.alias(own_cells=_CELLS_OF_DEAL)
    .filter(pk=OuterRef("deal_id"), proved=True, own_cells=OuterRef("cells"))
    .values("par")
)
_PROVED_PAR = Case(When(lead_in=[], then=_PAR_IF_PROVED))
# A game's copy of par may be out of date, but is never under a proved one. So most games are
# ruled out before their deal is looked up.
_MAY_BE_SHORTEST = Q(par=None) | Q(moves__lte=F("par"))

# The proof holds with autoplay off too. Autoplay takes only cards that no other needs, so the
# moves of such a win, without any of those cards', also win with it on.
IS_PERFECT = Case(
    When(_MAY_BE_SHORTEST & WON_UNAIDED & Q(moves=_PROVED_PAR), then=True), default=False
)


def names_perfect_game(field: str) -> Exists:
    """`IS_PERFECT`, for a row of another table that has a game's ID in this field."""
    return Exists(GameRecord.objects.filter(IS_PERFECT, pk=OuterRef(field)))


def judge(record: GameRecord) -> tuple[bool, int | None]:
    """Whether the game is perfect, and its par if that is proved."""
    return next(iter(_judged(record.pk)), (False, None))


@prepared
def _judged(game_id: str) -> QuerySet[GameRecord, tuple[bool, int | None]]:
    return GameRecord.objects.filter(pk=game_id).values_list(IS_PERFECT, _PROVED_PAR)
