"""What a finished game did on the boards, for its win screen."""

from datetime import date
from typing import Literal

import msgspec
from django.utils.formats import date_format
from django.utils.translation import gettext

from games.engine.phrases import counted, phrase
from games.play import access
from games.play.models import GameRecord, Practice
from games.players.models import Player
from games.runtime.database.prepared import find_row
from games.runtime.languages import translate
from games.scores import scoring
from games.scores.boards import bands, definitions, ranking
from games.scores.boards.entries import is_listed
from games.scores.daily import days, tries
from games.scores.hands.outcomes import MOST_MOVES_A_SECOND
from games.scores.models import Outcome, Result
from games.scores.pages.figures import clock


class Placing(msgspec.Struct):
    """`rank` is the player's rank by best time at this level. `text` is the message to show.

    `share` is for a won daily deal: a few lines to post, which give nothing of the deal away.
    `perfect` is for a win without help in `proved_par`, which is null unless par is proved.
    """

    standing: Literal["listed", "held", "struck", "guest", "practice", "none"]
    text: str
    rank: int | None = None
    personal_best: bool = False
    daily_rank: int | None = None
    share: str | None = None
    can_challenge: bool = False
    perfect: bool = False
    proved_par: int | None = None


def placing_of(record: GameRecord) -> Placing:
    placing = msgspec.structs.replace(_on_boards(record), can_challenge=access.can_be_sent(record))
    if record.status == "won" and record.kind.daily:
        share = _text_to_share(record, record.kind.daily, placing.daily_rank)
        return msgspec.structs.replace(placing, share=share)
    return placing


def _text_to_share(record: GameRecord, day: date, rank: int | None) -> str:
    time = clock(record.elapsed_ms)
    lines = [
        phrase("FreeCell daily deal, %(day)s", day=date_format(day, gettext("j F Y"))),
        phrase("Won as practice in %(time)s", time=time)
        if record.practice
        else phrase("Won in %(time)s", time=time),
    ]
    if rank:
        entries = bands.rows_on(definitions.daily_board(day).key)
        lines.append(phrase("Number %(rank)d of %(entries)d", rank=rank, entries=entries))
    if day == days.today() and (streak := tries.streak(record.player)) > 1:
        lines.append(counted("%(count)d day in a row", "%(count)d days in a row", streak))
    return "\n".join(map(translate, lines))


def _on_boards(record: GameRecord) -> Placing:
    if record.practice:
        hands = record.player.hands.filter(game__deal_id=record.deal_id, last_game=record.pk)
        if hands.filter(outcome=Outcome.WON).exists():
            return Placing("practice", phrase("It counts as a win, but its time is not ranked."))
        return Placing(
            "practice", phrase("Practice game. %(reason)s", reason=Practice(record.practice).label)
        )
    result = find_row(Result, record.pk)
    if not result and record.status == "won":
        # Another device can ask before the win has been scored.
        scoring.catch_up(record.player_id)
        result = find_row(Result, record.pk)
    if not result:
        return Placing("none", phrase("Only wins are ranked."))
    player = record.player
    board = definitions.level_board(result.level)
    overall = result.standing == Result.Standing.LISTED and ranking.rank_of(board, player)
    if not overall:
        return _unlisted(result, player)
    rank, best_game = overall
    personal_best = best_game == record.pk
    level = result.get_level_display()
    text = (
        phrase("A personal best: you are number %(rank)d on %(level)s.", rank=rank, level=level)
        if personal_best
        else phrase(
            "Your best time keeps you at number %(rank)d on %(level)s.", rank=rank, level=level
        )
    )
    day, daily_rank = result.daily, None
    if day and (on_the_day := ranking.rank_of(definitions.daily_board(day), player)):
        daily_rank = on_the_day[0]
        text = phrase(
            "Number %(rank)d on the daily deal. %(overall)s", rank=daily_rank, overall=text
        )
    return Placing("listed", text, rank, personal_best, daily_rank)


def _unlisted(result: Result, player: Player) -> Placing:
    if result.standing == Result.Standing.HELD:
        return Placing(
            "held",
            phrase(
                "At over %(most)s moves a second, this win is held for an admin to check.",
                most=MOST_MOVES_A_SECOND,
            ),
        )
    if player.is_guest:
        return Placing("guest", phrase("Sign up, and this win goes on the leaderboard."))
    if not is_listed(player):
        return Placing("struck", phrase("An admin has taken your account off the leaderboards."))
    return Placing("struck", phrase("An admin has taken this off the leaderboards."))
