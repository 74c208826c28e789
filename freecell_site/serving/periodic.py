"""Every periodic task, and the seconds between its runs.

Each process runs them all, so each must be safe to run twice at once.
"""

from contextlib import suppress

from django.db import Error as DatabaseError

from freecell_site.upkeep import releases
from games.deals.importing import jobs
from games.play import deal_results
from games.play.live import periodic as live_games
from games.play.live import presence, watching
from games.players import expiry, idempotency, revocation
from games.races import consumers as race_sockets
from games.races import finishing
from games.races import periodic as races
from games.races.tournaments import consumers as tournament_sockets
from games.races.tournaments import organising
from games.races.tournaments import results as tournament_results
from games.runtime import background
from games.runtime.database import outages, pools
from games.scores import scoring
from games.scores.boards import consumers as board_sockets
from games.scores.boards import entries, rescoring

_HOUR = 3600
# These pause between their transactions, and so can take minutes.
_deleting = pools.ThreadPool("deleting", 1)

TASKS: list[tuple[float, background.PeriodicTask]] = [
    (1, outages.watch_postgresql),
    (2, pools.reads.task(releases.stop_if_outdated)),
    (presence.RENEW_SECONDS, live_games.renew_leases),
    (2, live_games.end_overdue_and_deserted_games),
    (3, live_games.catch_up_on_lost_messages),
    (5, live_games.forget_idle_games),
    (5, watching.follow_links),
    (10, revocation.check_everyone),
    (1, races.time_countdowns),
    (3, race_sockets.mark_present_and_catch_up),
    (5, pools.housekeeping.task(finishing.catch_up)),
    (60, pools.housekeeping.task(races.clear_idle_rooms)),
    (0.25, tournament_sockets.tell_readers),
    (5, pools.housekeeping.task(tournament_results.catch_up)),
    (20, pools.housekeeping.task(organising.open_scheduled)),
    # At most once a second, however fast the wins come: each reader answers with a request.
    (1, board_sockets.tell_readers),
    (_HOUR, pools.housekeeping.task(entries.clear_past_boards)),
    (60, _deleting.task(entries.clear_lapsed_forms)),
    (1, jobs.work_on_imports),
    (5, rescoring.carry_on),
    (5, pools.ThreadPool("scoring", 1).task(scoring.catch_up_on_everyone)),
    (30, pools.ThreadPool("deal-results", 1).task(deal_results.count_recent_games)),
    (_HOUR, _deleting.task(expiry.clear_expired)),
    (60, _deleting.task(expiry.finish_deletions)),
    (_HOUR, _deleting.task(idempotency.clear_old_answers)),
]


def start() -> None:
    for seconds, task in TASKS:
        background.repeat(seconds, task)


def finish() -> None:
    """As the server stops. Its devices then have a whole lease in which to find the next."""
    with suppress(DatabaseError):
        live_games.renew_last_leases()
