"""What a finished game did on the boards, for its win screen."""

from datetime import date
from typing import Literal

import msgspec
from django.utils.formats import date_format

from games.play import access, kinds
from games.play.models import GameRecord, Practice
from games.scores import bands, boards, daily, days, ranking
from games.scores.entries import is_listed
from games.scores.figures import clock
from games.scores.hands import MOST_MOVES_A_SECOND
from games.scores.models import Result


class Placing(msgspec.Struct):
    """`rank` is the player's rank by best time at this level. `text` is the message to show.

    `share` is for a won daily deal: a few lines to post, which give nothing of the deal away.
    """

    standing: Literal["listed", "held", "struck", "guest", "practice", "none"]
    text: str
    rank: int | None = None
    personal_best: bool = False
    daily_rank: int | None = None
    share: str | None = None
    can_challenge: bool = False


_STRUCK = Placing("struck", "An admin has taken this off the leaderboards.")


def placing_of(record: GameRecord) -> Placing:
    placing = msgspec.structs.replace(_on_boards(record), can_challenge=access.can_be_sent(record))
    if record.status == "won" and isinstance(record.kind, kinds.Daily):
        share = _text_to_share(record, record.kind.day, placing.daily_rank)
        return msgspec.structs.replace(placing, share=share)
    return placing


def _text_to_share(record: GameRecord, day: date, rank: int | None) -> str:
    time = clock(record.elapsed_ms)
    lines = [
        f"FreeCell daily deal, {date_format(day, 'j F Y')}",
        f"Won as practice in {time}" if record.practice else f"Won in {time}",
    ]
    if rank:
        entries = bands.rows_below(boards.daily_board(day).key, 2**63 - 1)
        lines.append(f"Number {rank:,} of {entries:,}")
    if day == days.today() and (streak := daily.streak(record.player)) > 1:
        lines.append(f"{streak:,} days in a row")
    return "\n".join(lines)


def _on_boards(record: GameRecord) -> Placing:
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
    day, daily_rank = result.daily, None
    if day and (on_the_day := ranking.rank_of(boards.daily_board(day), player)):
        daily_rank = on_the_day[0]
        text = f"Number {daily_rank:,} on the daily deal. {text}"
    return Placing("listed", text, rank, personal_best, daily_rank)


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
