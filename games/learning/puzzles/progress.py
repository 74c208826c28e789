"""How a player has done at puzzles, and which comes next. Their games are the only record."""

from typing import cast

import msgspec

from games.engine.move import Move
from games.learning.puzzles import shipped
from games.play import kinds, states
from games.play.models import IS_PUZZLE, GameRecord
from games.players.models import Player

# How many numbers on the next puzzle is, by how the last one went.
AT_FIRST_TRY, AFTER_RETRYING, GIVEN_UP = 40, 10, -30
# Of those kept for offline, relative to the next one.
_SPARES = range(-90, 360, 15)


class Puzzle(msgspec.Struct):
    """`start` can be won in `moves` with autoplay on, and in no fewer. `answer` is one way."""

    number: int
    moves: int
    deal: int
    start: states.Cards
    answer: tuple[Move, ...]


class Progress(msgspec.Struct):
    solved: int
    total: int
    next: Puzzle
    # The player's game at `next`, if they have begun it.
    game: str | None
    # Easier and harder ones that the player has not tried, to play offline.
    spares: list[Puzzle]


def describe(number: int) -> Puzzle:
    (kind, deal, _), position, answer = shipped.puzzle(number)
    start = states.Cards(position.columns, position.cells, states.foundations_of(position))
    return Puzzle(number, kind.moves, deal, start, answer)


def progress_of(player: Player | None) -> Progress:
    games = player.games.filter(IS_PUZZLE) if player else GameRecord.objects.none()
    tries = [
        (cast(kinds.Puzzle, kinds.kind_of(contest)).number, *rest)
        for contest, *rest in games.order_by("active_at").values_list(
            "contest", "pk", "status", "undos"
        )
    ]
    solved = {number for number, _, status, _ in tries if status == "won"}
    everything = set(range(1, shipped.count() + 1))
    fresh = (
        everything.difference(number for number, *_ in tries) or everything - solved or everything
    )
    number, game = 1, None
    if tries:
        last, game_id, status, undos = tries[-1]
        if status == "playing" and last in everything:
            number, game = last, game_id
        else:
            retried = undos or any(earlier == last for earlier, *_ in tries[:-1])
            step = GIVEN_UP if status != "won" else AFTER_RETRYING if retried else AT_FIRST_TRY
            number = _nearest(fresh - {last} or fresh, last + step)
    spares = {_nearest(fresh, number + step) for step in _SPARES} - {number}
    return Progress(
        len(solved), len(everything), describe(number), game, [*map(describe, sorted(spares))]
    )


def _nearest(numbers: set[int], aim: int) -> int:
    return aim if aim in numbers else min(numbers, key=lambda each: (abs(each - aim), -each))
