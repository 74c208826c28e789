"""What a finished game did on the boards, for its win screen."""

from typing import Literal

import msgspec

from games.play.models import GameRecord, Practice
from games.scores import boards, ranking
from games.scores.models import Result
from games.scores.results import MOST_MOVES_A_SECOND, is_listed


class Placing(msgspec.Struct):
    """`rank` is the player's, by best time at this level. `text` says it all in words."""

    standing: Literal["listed", "held", "struck", "guest", "practice", "none"]
    text: str
    rank: int | None = None
    personal_best: bool = False
    daily_rank: int | None = None


def placing_of(record: GameRecord) -> Placing:
    if record.practice:
        return Placing("practice", f"Practice game. {Practice(record.practice).label}")
    result = Result.objects.select_related("player__struck").filter(game=record).first()
    if not result:
        return Placing("none", "Only wins are ranked.")
    player = result.player
    if result.standing == Result.Standing.HELD:
        text = (
            f"At over {MOST_MOVES_A_SECOND} moves a second, this win is held for an admin to check."
        )
        return Placing("held", text)
    if player.is_guest:
        return Placing("guest", "Sign up, and this win goes on the leaderboard.")
    overall = ranking.rank_of(boards.level_board(result.level), player)
    if result.standing == Result.Standing.STRUCK or not is_listed(player) or not overall:
        return Placing("struck", "An admin has taken this off the leaderboards.")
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
