"""Opening the site with no network, and handing over what was played there."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks import load
from benchmarks.figures import Row, seconds_of, timed
from tests.harness.accounts import make_player, session_for
from tests.harness.browser import DESKTOP, TablePage, launch
from tests.harness.client import Client
from tests.harness.network import Network
from tests.harness.offline import begun_offline
from tests.harness.server import Server
from tests.harness.waiting import eventually

GAMES = 20
ROUND_TRIP_MS = 150


def measure(quick: bool) -> Iterator[Row]:
    with Server(FREECELL_RATE_LIMITS="on") as server:
        server.wait_for_solver()
        client = Client(server.url, session_for(make_player()))
        for count in (1, GAMES):
            yield f"REST: {count} whole games made offline", _by_rest(client, count), ""
        yield from _in_browser(server)


def _by_rest(client: Client, count: int) -> str:
    games = [begun_offline(load.line_of(number), deal=number) for number in range(1, count + 1)]
    return f"{1000 * seconds_of(lambda: client.post('offline/games/', games=games)):.0f} ms"


def _in_browser(server: Server) -> Iterator[Row]:
    player = make_player()
    with sync_playwright() as playwright, Network(server.port, ROUND_TRIP_MS) as network:
        context = launch(playwright).new_context(
            base_url=network.url, reduced_motion="reduce", **DESKTOP
        )
        context.add_cookies(
            [{"name": "sessionid", "value": session_for(player), "url": network.url}]
        )
        table = TablePage(context.new_page())
        table.page.goto("/")
        eventually(lambda: table.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        network.fail()
        for number in range(101, 101 + GAMES):
            table.open(f"/deal/{number}/").press(load.line_of(number))
        yield "A cold start offline, to cards", timed(lambda: table.open("/deal/1/"), 5), ""
        network.mend()
        won = player.games.filter(status="won")
        seconds = seconds_of(lambda: eventually(lambda: won.count() == GAMES, 60))
    what = f"{GAMES} whole games in, from the network's silent return, {ROUND_TRIP_MS} ms away"
    yield what, f"{seconds:.1f} s", "5 s"
