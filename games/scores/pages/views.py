from datetime import date, timedelta

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.http import require_POST

from games.deals.models import Level
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.play.models import GameRecord
from games.players.identity import Identity, session_player
from games.runtime import api
from games.runtime.languages import translate
from games.runtime.timestamps import to_ms
from games.scores import hooks
from games.scores.api import BoardFilter
from games.scores.boards import placing, ranking
from games.scores.boards.entries import is_listed
from games.scores.daily import archive, days, months, tries
from games.scores.hands import streaks
from games.scores.pages import history, profiles, statistics


def leaderboards(request: HttpRequest, level: str = "easy") -> HttpResponse:
    if level == "daily":
        return redirect("daily")
    wanted = api.query(request.GET, BoardFilter)
    player, today = session_player(request), days.today()
    page = wanted.read(level, player)
    context = {"level": level, "levels": Level.choices, "wanted": wanted, "page": page}
    rows = (*page.results, page.me)
    if isinstance(page, ranking.StreakPage):
        context["of_streaks"] = True
        context["streaks"] = streaks.lengths_at(level, [row.player for row in rows if row])
    has_todays = any(isinstance(row, ranking.Row) and row.daily == today for row in rows)
    context["sealed_day"] = _sealed_day(tries.try_of(player, today)) if has_todays else None
    return render(request, "scores/leaderboards.html", context | day_context(today))


def daily_deal(request: HttpRequest) -> HttpResponse:
    player, today = session_player(request), days.today()
    wanted = api.query(request.GET, BoardFilter)
    wanted.day = day = wanted.day or today
    first_day = archive.first_day()
    if not min(first_day, today) <= day <= today:
        raise Refusal("not_found", phrase("There is no daily deal to show for that day."))
    chosen, own = tries.deal_of(day), tries.try_of(player, day)
    previous_month = day.replace(day=1) - timedelta(days=1)
    next_month = (day.replace(day=1) + timedelta(days=31)).replace(day=1)
    context = {
        "day": day,
        "closes": days.end_of(day),
        "chosen": chosen,
        "deal": tries.revealed_deal(chosen, own),
        "own": own,
        "placing": placing.placing_of(own) if own and own.status == "won" else None,
        "sealed_day": _sealed_day(own) if day == today else None,
        "streak": tries.streak(player) if player else 0,
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": archive.month_of(day, player, first_day, today),
        "previous_month": previous_month if previous_month >= first_day else None,
        "next_month": next_month if next_month <= today else None,
        "month_has_wins": months.has_rows(day),
        "wanted": wanted,
        "page": wanted.read("daily", player),
    }
    return render(request, "scores/daily.html", context | day_context(today))


def day_context(today: date) -> dict[str, object]:
    """An open page redraws itself when the day turns."""
    return {"today": today, "day_ends_in_ms": to_ms(days.end_of(today)) - to_ms(timezone.now())}


def _sealed_day(own_try: GameRecord | None) -> date | None:
    """The day whose daily wins the viewer may not watch yet."""
    return None if own_try and own_try.ended_at else days.today()


@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    if not player or player.is_guest:
        return redirect_to_login("/daily/")
    return redirect(tries.play(Identity(player)))


def my_games(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    wanted = api.query(request.GET, history.HistoryFilter)
    context: dict[str, object] = {"wanted": wanted, "levels": Level.choices}
    if player:
        try:
            context["page"] = history.read_history(player, wanted)
        except Refusal as refusal:
            # A mistyped number is corrected where it was typed.
            context["fault"] = translate(refusal.message)
        if wanted == history.HistoryFilter():
            games = history.read_history(player, history.HistoryFilter(status="unfinished")).results
            begun = [game for game in games if game.moves or game.contest]
            context["unfinished"] = [game for game in begun if game.hand != "lost"][:6]
    return render(request, "scores/my_games.html", context)


def my_statistics(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    wanted = api.query(request.GET, statistics.LevelFilter)
    context = statistics.page_of(player, wanted.level) if player else {}
    return render(request, "scores/statistics.html", context)


def player_page(request: HttpRequest, name: str) -> HttpResponse:
    shown = profiles.find(name)
    context = {
        "shown": shown,
        "levels": profiles.levels_of(shown),
        "wins": profiles.latest_wins(shown),
        "podiums": hooks.podiums_of(shown) if is_listed(shown) else [],
    }
    return render(request, "scores/player.html", context)
