"""A small site to play on, and what it has stored."""

import json
import random
import shutil
from concurrent.futures import Future
from functools import partial
from itertools import permutations

from freecell_site.serving import bundling, static_files
from freecell_site.upkeep.preparation import prepare_database
from games.deals import picking
from games.deals.models import DRAW_RANGE, Deal
from games.play.live import log
from games.play.models import GameRecord
from games.runtime.solving import solver
from games.scores import scoring
from games.scores.daily import days
from games.scores.hands import streaks
from games.scores.models import DailyDeal, Result
from games.solver.results import Solution
from tests.harness.accounts import make_player, session_for
from tests.simulation.server import clock

_FIRST_NUMBER = 10**12
_DEALS_A_LEVEL = 24
# The first is the daily deal's.
_LEVELS = ("hard", "easy", "normal")
_draws = random.Random()
# When the server learnt that each game was over.
_heard_over = {}


def prepare():
    # The catalogue is shuffled as it is loaded.
    random.seed(0)
    prepare_database()
    Deal.objects.filter(status=Deal.Status.ROTATION).update(status=Deal.Status.RESERVE)
    orders = list(permutations("CDHS"))
    Deal.objects.bulk_create(
        Deal(
            number=_FIRST_NUMBER + index,
            layout=_short_layout(orders[index % len(orders)]),
            verdict=Deal.Verdict.WINNABLE,
            rating=50,
            par=4,
            level=_LEVELS[index // _DEALS_A_LEVEL],
            status=Deal.Status.ROTATION,
            draw=index % _DEALS_A_LEVEL * (DRAW_RANGE // _DEALS_A_LEVEL),
        )
        for index in range(len(_LEVELS) * _DEALS_A_LEVEL)
    )
    picking.random_draw = lambda: _draws.randrange(DRAW_RANGE)
    # The solver is another process, which keeps real time.
    solver.warm_up = lambda: None
    solver.hint_line = _undecided
    log.write_summary = partial(_noting_ends, log.write_summary)


def _short_layout(suits):
    """Won by moving four jacks off their tens."""
    lines = ["Foundations: C-9 D-9 H-9 S-9", "Freecells: - - - -"]
    lines += [f": T{suit} J{suits[place - 1]}" for place, suit in enumerate(suits)]
    lines += [f": K{suit} Q{suits[place - 2]}" for place, suit in enumerate(suits)]
    return "\n".join(lines)


def _undecided(*_):
    answer = Future()
    answer.set_result(Solution("unknown", ()))
    return answer


def _noting_ends(write_summary, record, before, after):
    if after.is_over and (after.ended_at, after.status) != (before.ended_at, before.status):
        _heard_over[record.pk] = clock.now()
    write_summary(record, before, after)


def bundle_client(adapter, folder):
    """One script: the adapter, and the modules that it imports as the server gathers them."""
    root, entry = folder / "client", "tests/simulation/adapter.js"
    shutil.copytree(static_files.gather() / "js", root / "frontend/static/js")
    (root / entry).parent.mkdir(parents=True)
    (root / entry).write_text(bundling.without_comments(adapter.read_text()))
    (root / "bundle.js").write_text(bundling.bundle(root, entry))
    return root / "bundle.js"


def new_player():
    """Gives the player, and a session for each of two devices."""
    _draws.seed(0)
    _heard_over.clear()
    DailyDeal.objects.get_or_create(day=days.today(), defaults={"deal_id": _FIRST_NUMBER})
    player = make_player()
    return player, [session_for(player), session_for(player)]


def change_password(player):
    player.password = "matches nothing else"
    player.save()


def delete_account(player):
    player.delete()


def lose_games(player):
    """As a restored backup would."""
    player.games.all().delete()


def stored(player):
    listed = dict(Result.objects.filter(player=player).values_list("game", "elapsed_ms"))
    fields = ("id", "deal_id", "level", "contest", "opened_as", "practice", "status", "successor")
    fields += ("moves", "pauses", "elapsed_ms", "time_limit_ms")
    games = [
        {name: getattr(record, name) for name in fields}
        | {
            "listed_ms": listed.get(record.pk),
            "heard_over_at": _heard_over.get(record.pk),
            "log": [
                json.loads(event.action) | {"at": event.at, "id": event.command_id}
                for event in sorted(record.events.all(), key=lambda event: event.sequence)
            ],
        }
        for record in GameRecord.objects.filter(player=player)
        .order_by("started_at")
        .prefetch_related("events")
    ]
    scoring.catch_up(player.pk)
    return {
        "games": games,
        "streaks": {level: each.current for level, each in streaks.lengths_of(player).items()},
    }
