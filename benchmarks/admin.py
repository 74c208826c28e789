"""Measures the admin's pages, an import, and play during one. Needs Django on a fresh database."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import median

from django.db import connection

from benchmarks.figures import Row, seconds_of, spread
from games.deals.models import Deal, DealImport
from games.runtime.database.sql import execute
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.lines import any_move
from tests.harness.server import Server
from tests.harness.waiting import eventually

MILLION = 1_000_000
FULL_IMPORT = 100_000
QUICK_IMPORT = 400
_FIRST_IMPORTED = 2 * MILLION
_MOVE_GAP_SECONDS = 0.05
_STEPS_A_GAME = 200

_DEALS = "/admin/deals/deal/"
_FILTERS = (
    "",
    "level__exact=easy",
    "level__exact=hard",
    "status=rotation",
    "status=retired",
    "status=rotation&level__exact=easy",
    "status=rotation&level__exact=normal",
    "results=flagged",
    "kind=custom",
    "kind=annotated",
    "kind=unwinnable",
    "rating=50&par=30",
    "par=50",
    "win_rate=25",
    "median_time=5",
    "q=617",
    "q=1-900000",
    "q=favourite",
)
# By number, by rating both ways, and by par, games, win rate and median time.
_ORDERS = ("1", "5", "-5", "-6", "-7", "8", "9")
_PAGES = {
    "front page": ["/admin/"],
    "one deal": [f"{_DEALS}617/change/"],
    "list of deals": [f"{_DEALS}?{where}&o={order}" for where, order in product(_FILTERS, _ORDERS)],
}


def measure(quick: bool) -> list[Row]:
    """Rows of what was measured, the figure, and its target."""
    with Server() as server:
        admin = Client(server.url, session_for(make_player(is_staff=True, is_superuser=True)))
        player = Client(server.url, session_for(make_player()))
        try:
            rows = list(_pages(admin, tries=1 if quick else 3))
            rows += _import(admin, player, QUICK_IMPORT if quick else FULL_IMPORT)
            fill_catalogue(MILLION)
            return [*rows, *_pages(admin, tries=1 if quick else 3)]
        finally:
            admin.close()
            player.close()


def fill_catalogue(size: int) -> None:
    """Made-up ratings in the real proportions. One deal in twenty has been played."""
    execute(
        f"""
        WITH RECURSIVE numbers (n) AS (
            SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < %s
        ), rated AS (SELECT n, n * 7919 %% 101 AS rating, n %% 20 = 0 AS played FROM numbers)
        INSERT INTO {Deal._meta.db_table}
            (number, note, verdict, rating, par, level, status, shipped, draw,
             played, win_rate, median_ms)
        SELECT n, CASE WHEN n %% 1000 = 0 THEN 'A favourite' ELSE '' END,
            'winnable', rating, 25 + n * 31 %% 23,
            CASE WHEN rating >= 75 THEN 'easy' WHEN rating >= 25 THEN 'normal' ELSE 'hard' END,
            CASE WHEN n %% 997 = 0 THEN 'retired'
                WHEN rating BETWEEN 15 AND 34 OR rating BETWEEN 65 AND 84 THEN 'reserve'
                ELSE 'rotation' END,
            FALSE, n * 1103515245 %% 2147483647,
            CASE WHEN played THEN 1 + n %% 29 ELSE 0 END,
            CASE WHEN played THEN n * 13 %% 101 END,
            CASE WHEN played THEN 60000 + n * 97 %% 599999 END
        FROM rated WHERE TRUE ON CONFLICT (number) DO NOTHING
        """,
        [size],
    )
    # What each database soon does by itself.
    settle = "VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint"
    execute(settle, [])


def _pages(admin: Client, tries: int) -> Iterator[Row]:
    size = f"{Deal.objects.count():,} deals"
    for name, paths in _PAGES.items():
        _load_ms(admin, paths[0])
        times = {path: median(_load_ms(admin, path) for _ in range(tries)) for path in paths}
        figure = f"{median(times.values()):.0f} ms"
        if len(paths) > 1:
            slowest = max(times, key=times.__getitem__)
            name += f" in {len(paths)} filters and orders"
            figure += f" median, {times[slowest]:.0f} ms at worst ({slowest.removeprefix(_DEALS)})"
        yield f"Admin: {name}, {size}", figure, "under 200 ms"


def _load_ms(admin: Client, path: str) -> float:
    return 1000 * seconds_of(lambda: admin.request("GET", path).raise_for_status())


def _import(admin: Client, player: Client, count: int) -> Iterator[Row]:
    # The first deal waits for the solver to load, or to compile.
    first = _submit(admin, str(_FIRST_IMPORTED - 1))
    eventually(lambda: _is_finished(first), 300)
    until = time.monotonic() + 10
    idle = _move_times(player, lambda: time.monotonic() > until)

    started = time.monotonic()
    job = _submit(admin, f"{_FIRST_IMPORTED}-{_FIRST_IMPORTED + count - 1}")
    busy = _move_times(player, lambda: _is_finished(job))
    minutes = (time.monotonic() - started) / 60 * FULL_IMPORT / count
    projected = "" if count == FULL_IMPORT else f", projected from {count:,}"
    yield "Import of 100,000 deals on one core", f"{minutes:.1f} min{projected}", "under 250 min"
    yield "A move, with no import", spread(idle, 99), ""
    yield "A move, during an import", spread(busy, 99), "no slower"


def _submit(admin: Client, deals: str) -> int:
    report = admin.submit("/admin/deals/dealimport/add/", deals=deals).headers["Location"]
    admin.submit(report, accept="yes")
    return int(re.findall(r"\d+", report)[0])


def _is_finished(job: int) -> bool:
    return DealImport.objects.get(pk=job).is_finished


def _move_times(player: Client, is_over: Callable[[], bool]) -> list[float]:
    times = []
    while not is_over():
        # A game's log has a limit, which a long import would outlast.
        with player.sit(player.new_game()) as socket:
            while socket.state["version"] < _STEPS_A_GAME and not is_over():
                for kind, fields in (("move", any_move(socket.state)), ("undo", {})):
                    time.sleep(_MOVE_GAP_SECONDS)
                    times.append(seconds_of(partial(socket.do, kind, **fields)))
    return times
