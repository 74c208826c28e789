"""Deals whose real results disagree with their level."""

from django.db.models import Q

from games.deals.models import PLAYED, Deal

# A win rate from fewer games says too little to doubt a level.
FEWEST_GAMES = 20
# Far wider than the rating's bands: people have Undo and hints, and give up when they like.
_PLAUSIBLE_WIN_RATES = {"easy": (50, 100), "normal": (25, 90), "hard": (0, 75)}

ENOUGH_GAMES = PLAYED & Q(played__gte=FEWEST_GAMES)
PLAYS_HARDER = ENOUGH_GAMES & Q(
    *[Q(level=level, win_rate__lt=least) for level, (least, _) in _PLAUSIBLE_WIN_RATES.items()],
    _connector=Q.OR,
)
PLAYS_EASIER = ENOUGH_GAMES & Q(
    *[Q(level=level, win_rate__gt=most) for level, (_, most) in _PLAUSIBLE_WIN_RATES.items()],
    _connector=Q.OR,
)
FLAGGED = ENOUGH_GAMES & (PLAYS_HARDER | PLAYS_EASIER)


def flag_of(deal: Deal) -> str | None:
    if (
        deal.played < FEWEST_GAMES
        or deal.win_rate is None
        or deal.level not in _PLAUSIBLE_WIN_RATES
    ):
        return None
    least, most = _PLAUSIBLE_WIN_RATES[deal.level]
    if deal.win_rate < least:
        return "Plays harder"
    return "Plays easier" if deal.win_rate > most else None
