"""The home page. For an account, it leads with what they would do next."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.learning.lessons.first_deal import has_never_won
from games.play import access
from games.play.models import GameRecord
from games.play.views import game_page, table_page
from games.players.identity import session_player
from games.players.models import Player
from games.scores.collection.page import place_of
from games.scores.daily import days, tries
from games.scores.hands import streaks
from games.scores.pages import others
from games.scores.pages.views import day_context


def front_door(request: HttpRequest) -> HttpResponse:
    """Opens the game in progress at once, which is how another device picks it up."""
    player = session_player(request)
    if player and (record := access.current(player)):
        return game_page(request, record)
    return table_page(request, home=_home(player, None), game=None)


def home_page(request: HttpRequest) -> HttpResponse:
    player = session_player(request)
    return table_page(request, home=_home(player, access.current(player) if player else None))


def strip(request: HttpRequest) -> HttpResponse:
    """The one part that changes while a player only looks on."""
    return HttpResponse(render_to_string("scores/others.html", {"home": _home(None, None)}))


def _home(player: Player | None, current: GameRecord | None) -> dict[str, object]:
    shared = {"others": others.strip(), "is_newcomer": has_never_won(player)}
    return shared | (_next_steps(player, current) if player else {})


def _next_steps(player: Player, current: GameRecord | None) -> dict[str, object]:
    place = place_of(player)
    # Leaving the row out for a sealed game would give its number away.
    is_resumed = place and current and current.deal_id == place.deal and not current.is_sealed
    steps: dict[str, object] = {
        "place": None if is_resumed else place,
        "streaks": {level: each.current for level, each in streaks.lengths_of(player).items()},
        "resume": current,
    }
    if player.is_guest:
        return steps
    today = days.today()
    own = tries.try_of(player, today)
    return (
        steps
        | day_context(today)
        | {
            # Today's try has its own row.
            "resume": None if current == own else current,
            "daily_try": own,
            "daily_streak": tries.streak(player),
        }
    )
