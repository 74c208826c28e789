from datetime import date
from typing import TypeAlias

import msgspec
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.deals.models import Level
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play import access, states
from games.play.live import registry
from games.players.authentication import require_identity, viewer
from games.players.models import Player
from games.runtime import api
from games.runtime.database.pools import on_loop
from games.scores import perfect, scoring
from games.scores.boards import definitions, placing, ranking
from games.scores.daily import days, months, tries
from games.scores.hands import stakes, statistics
from games.scores.pages import history
from games.solver.results import LevelName

BoardPage: TypeAlias = ranking.Page | ranking.StreakPage | ranking.FormPage | months.MonthPage


class BoardFilter(msgspec.Struct):
    by: definitions.Order = "time"
    # Only the boards by time and by moves read the next two.
    period: definitions.Period = "all"
    unbroken: bool = False
    # Only the daily boards read this. By month, any day of the month will do.
    day: date | None = None
    page: history.PageNumber = 1

    def read(self, level: str, player: Player | None) -> BoardPage:
        if level not in (*Level.values, "daily"):
            raise Refusal(
                "not_found",
                phrase("The boards are %(levels)s and daily.", levels=", ".join(Level.values)),
            )
        if self.by == "streak" or self.by == "best_streak":
            if level == "daily":
                raise Refusal("not_found", phrase("The daily deal has no board of streaks."))
            return ranking.read_streaks(definitions.streak_board(level, self.by), self.page, player)
        if self.by == "form":
            if level == "daily":
                raise Refusal("not_found", phrase("The daily deal has no board of form."))
            return ranking.read_form(definitions.form_board(level), self.page, player)
        if self.by == "month":
            if level != "daily":
                raise Refusal("not_found", phrase("Only the daily deal has a table for the month."))
            return months.read_month(self.day or days.today(), self.page, player)
        if level == "daily":
            day = self.day or days.today()
            board = definitions.daily_board(day, self.by, unbroken=self.unbroken)
        else:
            board = definitions.level_board(level, self.period, self.by, unbroken=self.unbroken)
        return ranking.read_page(board, self.page, player)


class Daily(msgspec.Struct):
    """`deal` is hidden until the player has finished."""

    day: date
    difficulty: LevelName
    deal: int | None
    game: str | None
    streak: int


@api.documented(
    "leaderboard",
    "A board of a level, or of the daily deal",
    asks=BoardFilter,
    gives=BoardPage,
)
@api_view(["GET"])
def leaderboard(request: Request, level: str) -> Response:
    wanted = api.query(request.GET, BoardFilter)
    return Response(wanted.read(level, viewer(request)))


@api.documented("daily", "Today's deal, and the player's try", gives=Daily, methods=["GET"])
@api.documented("play_daily", "Begin or resume today's try", gives=states.State, methods=["POST"])
@api_view(["GET", "POST"])
def today(request: Request) -> Response:
    if request.method == "POST":
        return Response(on_loop(registry.read_state(tries.play(require_identity(request)))))
    player, chosen = viewer(request), tries.todays_deal()
    own = tries.try_of(player, chosen.day)
    deal = tries.revealed_deal(chosen, own)
    return Response(
        Daily(
            chosen.day,
            chosen.level.value,  # type: ignore[arg-type]
            deal.number if deal else None,
            own.pk if own else None,
            tries.streak(player) if player else 0,
        )
    )


@api.documented("placing", "What a game did on the boards", gives=placing.Placing)
@api_view(["GET"])
def game_placing(request: Request, game_id: str) -> Response:
    record = access.owned(require_identity(request).player, game_id)
    placed = placing.placing_of(record)
    placed.perfect, placed.proved_par = perfect.judge(record)
    return Response(placed)


@api.documented("streak", "What a game means for the player's streak", gives=stakes.Stake)
@api_view(["GET"])
def game_streak(request: Request, game_id: str) -> Response:
    record = access.owned(require_identity(request).player, game_id)
    scoring.catch_up(record.player_id)
    return Response(stakes.stake_in(record))


@api.documented("my_games", "The player's games", asks=history.HistoryFilter, gives=history.History)
@api_view(["GET"])
def my_games(request: Request) -> Response:
    wanted = api.query(request.GET, history.HistoryFilter)
    return Response(history.read_history(require_identity(request).player, wanted))


@api.documented(
    "my_statistics",
    "The player's record at each level",
    gives=dict[str, statistics.LevelStatistics],
)
@api_view(["GET"])
def my_statistics(request: Request) -> Response:
    player = require_identity(request).player
    scoring.catch_up(player.pk)
    return Response(statistics.statistics_of(player))
