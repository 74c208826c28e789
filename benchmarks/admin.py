"""Measures the admin's pages. Needs Django on a fresh database."""

from collections.abc import Iterator
from itertools import product
from statistics import median

from django.db import connection

from benchmarks.figures import Row, seconds_of
from games.deals.models import Deal
from games.runtime.database.sql import execute
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.server import Server

MILLION = 1_000_000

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
    "proved=yes",
    "proved=no",
    "win_rate=25",
    "median_time=5",
    "q=617",
    "q=1-900000",
    "q=favourite",
)
# By number, by rating both ways, and by par, games, win rate and median time.
_ORDERS = ("1", "5", "-5", "-6", "-8", "9", "10")
_PAGES = {
    "front page": ["/admin/"],
    "one deal": [f"{_DEALS}617/change/"],
    "list of deals": [f"{_DEALS}?{where}&o={order}" for where, order in product(_FILTERS, _ORDERS)],
}


def measure(quick: bool) -> list[Row]:
    """Rows of what was measured, the figure, and its target."""
    with Server() as server:
        admin = Client(server.url, session_for(make_player(is_staff=True, is_superuser=True)))
        try:
            rows = list(_pages(admin, tries=1 if quick else 3))
            fill_catalogue(MILLION)
            return [*rows, *_pages(admin, tries=1 if quick else 3)]
        finally:
            admin.close()


def fill_catalogue(size: int) -> None:
    """Made-up ratings in the real proportions. One deal in twenty has been played."""
    execute(
        f"""
        WITH RECURSIVE numbers (n) AS (
            SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < %s
        ), rated AS (SELECT n, n * 7919 %% 101 AS rating, n %% 20 = 0 AS played FROM numbers)
        INSERT INTO {Deal._meta.db_table}
            (number, note, verdict, rating, par, proved, par_line, level, status, shipped, draw,
             played, win_rate, median_ms)
        SELECT n, CASE WHEN n %% 1000 = 0 THEN 'A favourite' ELSE '' END,
            'winnable', rating, 25 + n * 31 %% 23, n %% 3 = 0, %s,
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
        [size, "1a " * 35],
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
