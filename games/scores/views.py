import calendar
from datetime import date, timedelta

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.deals.models import Level
from games.engine.refusal import Refusal
from games.play.models import GameRecord
from games.players.identity import Identity, session_player
from games.runtime import api
from games.scores import daily, history, placing, ranking, statistics
from games.scores.api import BoardFilter
from games.scores.models import DailyDeal


def leaderboards(request: HttpRequest, level: str = "easy") -> HttpResponse:
    if level == "daily":
        return redirect("daily")
    wanted = api.query(request.GET, BoardFilter)
    player, today = session_player(request), timezone.localdate()
    page = ranking.read_page(wanted.board(level), wanted.page, player)
    context = {"level": level, "levels": Level.choices, "wanted": wanted, "page": page}
    has_todays = any(row and row.daily == today for row in (*page.results, page.me))
    context["sealed_day"] = _sealed_day(daily.try_of(player, today)) if has_todays else None
    return render(request, "scores/leaderboards.html", context)


def daily_deal(request: HttpRequest) -> HttpResponse:
    player, today = session_player(request), timezone.localdate()
    wanted = api.query(request.GET, BoardFilter)
    day = wanted.day or today
    if not date(2000, 1, 1) <= day <= today:
        raise Refusal("not_found", "There is no daily deal to show for that day.")
    chosen = daily.todays_deal() if day == today else DailyDeal.objects.filter(day=day).first()
    own = daily.try_of(player, day)
    next_month = (day.replace(day=1) + timedelta(days=31)).replace(day=1)
    context = {
        "day": day,
        "today": today,
        "chosen": chosen,
        "deal": daily.revealed_deal(chosen, own) if chosen else None,
        "own": own,
        "unlisted_because": placing.unlisted_because(own) if own and own.status == "won" else "",
        "sealed_day": _sealed_day(own),
        "streak": daily.streak(player) if player else 0,
        "weekdays": calendar.day_abbr,
        "weeks": daily.month_of(day, player),
        "previous_month": day.replace(day=1) - timedelta(days=1),
        "next_month": next_month if next_month <= today else None,
        "wanted": wanted,
        "page": ranking.read_page(wanted.board("daily"), wanted.page, player),
    }
    return render(request, "scores/daily.html", context)


def _sealed_day(own_try: GameRecord | None) -> date | None:
    """The day whose daily wins the viewer may not watch yet."""
    return None if own_try and own_try.ended_at else timezone.localdate()


@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    if not player or player.is_guest:
        return redirect_to_login("/daily/")
    return redirect(daily.play(Identity(player)))


def my_games(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    wanted = api.query(request.GET, history.HistoryFilter)
    context: dict[str, object] = {"wanted": wanted, "levels": Level.choices}
    if player:
        context["page"] = history.read_history(player, wanted)
        if wanted == history.HistoryFilter():
            games = history.read_history(player, history.HistoryFilter(status="unfinished")).results
            context["unfinished"] = [game for game in games if game.moves or game.contest][:6]
    return render(request, "scores/my_games.html", context)


def my_statistics(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    levels = statistics.statistics_of(player) if player else {}
    return render(request, "scores/statistics.html", {"levels": levels})
