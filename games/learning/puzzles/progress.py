"""How a player has done at puzzles, and which comes next. Their games are the only record."""

from typing import NamedTuple, cast

import msgspec

from games.engine.shared.move import Move
from games.engine.shared.views import Cards, cards_of
from games.learning.puzzles import shipped
from games.play import kinds
from games.play.models import IS_PUZZLE
from games.players.models import Player

# Added to the last puzzle's number to choose the next, by how the last one went.
AT_FIRST_TRY, AFTER_RETRYING, GIVEN_UP = 40, 10, -30
# The puzzles kept for offline play, as offsets from the next one's number.
_SPARES = range(-90, 360, 15)


class OfferedPuzzle(msgspec.Struct):
    """`start` can be won in `moves` with autoplay on, and in no fewer. `answer` is one way."""

    number: int
    moves: int
    deal: int
    start: Cards
    answer: tuple[Move, ...]


class Progress(msgspec.Struct):
    solved: int
    total: int
    next: OfferedPuzzle
    # The player's game at `next`, if they have begun it.
    game: str | None
    # Easier and harder ones that the player has not tried, to play offline.
    spares: list[OfferedPuzzle]
    solved_numbers: list[int]


class _Try(NamedTuple):
    number: int
    game_id: str
    status: str
    undos: int


def describe(number: int) -> OfferedPuzzle:
    (kind, deal, _), position, answer = shipped.puzzle(number)
    return OfferedPuzzle(number, kind.moves, deal, cards_of(position), answer)


def progress_of(player: Player | None) -> Progress:
    tries = _tries_of(player) if player else []
    solved = {each.number for each in tries if each.status == "won"}
    every = set(range(1, shipped.count() + 1))
    fresh = every - {each.number for each in tries} or every - solved or every
    number, game = 1, None
    if tries and (last := tries[-1]).status == "playing" and last.number in every:
        number, game = last.number, last.game_id
    elif tries:
        number = _nearest(fresh - {last.number} or fresh, _aim_after(tries))
    spares = sorted({_nearest(fresh, number + step) for step in _SPARES} - {number})
    return Progress(
        len(solved), len(every), describe(number), game, [*map(describe, spares)], sorted(solved)
    )


def _tries_of(player: Player) -> list[_Try]:
    games = player.games.filter(IS_PUZZLE).order_by("active_at")
    return [
        _Try(cast(kinds.Puzzle, kinds.kind_of(contest)).number, game_id, status, undos)
        for contest, game_id, status, undos in games.values_list("contest", "pk", "status", "undos")
    ]


def _aim_after(tries: list[_Try]) -> int:
    """A try at a puzzle that is already solved changes nothing."""
    aim, tried, solved = 1, set(), set()
    for number, _, status, undos in tries:
        if number in solved:
            continue
        if status == "won":
            aim = number + (AFTER_RETRYING if undos or number in tried else AT_FIRST_TRY)
            solved.add(number)
        else:
            aim = number + GIVEN_UP
        tried.add(number)
    return aim


def _nearest(numbers: set[int], aim: int) -> int:
    return aim if aim in numbers else min(numbers, key=lambda each: (abs(each - aim), -each))
