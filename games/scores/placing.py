"""What a finished game did on the boards, for its win screen."""

from typing import Literal

import msgspec

from games.play.models import GameRecord, Practice
from games.scores import boards, ranking
from games.scores.models import Result
from games.scores.results import MOST_MOVES_A_SECOND, is_listed


class Placing(msgspec.Struct):
    """`rank` is the player's rank by best time at this level. `text` is the message to show."""

    standing: Literal["listed", "held", "struck", "guest", "practice", "none"]
    text: str
    rank: int | None = None
    personal_best: bool = False
    daily_rank: int | None = None


_STRUCK = Placing("struck", "An admin has taken this off the leaderboards.")


def placing_of(record: GameRecord) -> Placing:
    if record.practice:
        return Placing("practice", f"Practice game. {Practice(record.practice).label}")
    result = _result_of(record)
    if not result:
        return Placing("none", "Only wins are ranked.")
    player = result.player
    if unlisted := _unlisted(result):
        return unlisted
    if not (overall := ranking.rank_of(boards.level_board(result.level), player)):
        return _STRUCK
    rank, best_game = overall
    personal_best = best_game == record.pk
    level = result.get_level_display()
    text = (
        f"A personal best: you are number {rank:,} on {level}."
        if personal_best
        else f"Your best time keeps you at number {rank:,} on {level}."
    )
    daily = ranking.rank_of(boards.daily_board(result.daily), player) if result.daily else None
    if daily:
        text = f"Number {daily[0]:,} on the daily deal. {text}"
    return Placing("listed", text, rank, personal_best, daily[0] if daily else None)


def unlisted_because(record: GameRecord) -> str:
    """Why no board shows this ranked win. Empty for any other game."""
    unlisted = (result := _result_of(record)) and _unlisted(result)
    return unlisted.text if unlisted else ""


def _result_of(record: GameRecord) -> Result | None:
    return Result.objects.select_related("player__struck").filter(game=record).first()


def _unlisted(result: Result) -> Placing | None:
    if result.standing == Result.Standing.HELD:
        pace = f"over {MOST_MOVES_A_SECOND} moves a second"
        return Placing("held", f"At {pace}, this win is held for an admin to check.")
    if result.player.is_guest:
        return Placing("guest", "Sign up, and this win goes on the leaderboard.")
    if not is_listed(result.player):
        return Placing("struck", "An admin has taken your account off the leaderboards.")
    return None if result.standing == Result.Standing.LISTED else _STRUCK
