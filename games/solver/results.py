"""What the solver answers. The web server imports this, so it must not load Numba or NumPy."""

from typing import Literal, NamedTuple, TypeAlias

from games.engine.shared.move import Move

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
LevelName: TypeAlias = Literal["easy", "normal", "hard", "3cells", "2cells", "1cell"]

EASY_FROM = 75
NORMAL_FROM = 25
# A rating is a sample of 64 games, so one near the edge of its band could belong to the next.
BAND_MARGIN = 10


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]


class Shortest(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]
    # Whether no line with fewer moves wins.
    proved: bool = False


class Appraisal(NamedTuple):
    verdict: Verdict
    # The percentage of simulated games won: higher is easier. None unless winnable.
    rating: int | None
    # The player's moves in a short winning line, with autoplay on. None unless winnable.
    par: int | None
    moves: tuple[Move, ...]
    # Whether no win takes fewer moves than par.
    proved: bool = False


def level_of(rating: int) -> LevelName:
    if rating >= EASY_FROM:
        return "easy"
    return "normal" if rating >= NORMAL_FROM else "hard"


def is_typical(rating: int) -> bool:
    """Whether a rating is well inside its band, so that the deal is fit to be dealt at random."""
    return level_of(rating - BAND_MARGIN) == level_of(rating + BAND_MARGIN)
