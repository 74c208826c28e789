"""The table in Chromium: input on a slow network, frame rate, and what a first visit downloads."""

import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, get_args

from playwright.sync_api import Browser, sync_playwright

from benchmarks import load
from benchmarks.figures import Row, percentile, spread
from games.engine.shared import rules
from games.engine.shared.rules.cards import DECK
from games.engine.shared.rules.dealing import deal
from games.players.preferences import Language
from tests.harness.accounts import make_player, session_for
from tests.harness.browser import DESKTOP, PHONE, TablePage, launch
from tests.harness.network import Network
from tests.harness.server import Server

QUICK_CLICKS = 10

# After each input: where the next frame shows every card, and how soon it came.
_WATCH_INPUT = """() => {
  window.answers = [];
  const note = ({ timeStamp }) => requestAnimationFrame(() => {
    const cards = [...document.querySelectorAll("[data-card]")];
    const piles = Object.fromEntries(cards.map(({ dataset }) => [dataset.card, dataset.in]));
    answers.push([piles, performance.now() - timeStamp]);
  });
  for (const input of ["pointerup", "keydown"]) addEventListener(input, note, true);
}"""
_COUNT_FRAMES = """() => {
  window.frames_ = [];
  const tick = (time) => { frames_.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server, sync_playwright() as playwright:
        server.wait_for_solver()
        browser = launch(playwright)
        for round_trip in (0, 400, None):
            yield _inputs(browser, server, round_trip)
        for name, screen in (("desktop", DESKTOP), ("phone", PHONE)):
            yield _drag(_table(browser, server.url, screen), name)
        for language in get_args(Language):
            yield from _downloads(browser, server, language)


def _table(browser: Browser, url: str, screen: dict[str, Any], number: int = 1) -> TablePage:
    context = browser.new_context(base_url=url, **screen)
    context.add_cookies([{"name": "sessionid", "value": session_for(make_player()), "url": url}])
    return TablePage(context.new_page()).open(f"/deal/{number}/")


def _inputs(browser: Browser, server: Server, round_trip: int | None) -> Row:
    """Ten clicks or drops in a row, then ten undos and ten redos, with all their autoplay."""
    expected, answers = [], []
    with Network(server.port, round_trip or 0) as network:
        for number in (1, 617, 11987):
            network.mend()
            table = _table(browser, network.url, DESKTOP | {"reduced_motion": "reduce"}, number)
            table.page.wait_for_timeout(3 * (round_trip or 100))
            if round_trip is None:
                network.fail()
            table.page.evaluate(_WATCH_INPUT)
            line, last_spot = [deal(number)], None
            for move in load.line_of(number)[:QUICK_CLICKS]:
                clicks = rules.destination(rules.options(line[-1]), move.card) == move.to
                spot = table.grip(move.card)
                table.click(move.card) if clicks and spot != last_spot else table.drag(*move)
                last_spot = spot
                line.append(rules.play(line[-1], move, autoplay=True)[0])
                table.page.evaluate("new Promise(requestAnimationFrame)")
            for key in "u" * QUICK_CLICKS + "r" * QUICK_CLICKS:
                table.page.keyboard.press(key)
                table.page.evaluate("new Promise(requestAnimationFrame)")
            expected += [*line[1:], *line[-2::-1], *line[1:]]
            answers += table.page.evaluate("answers")
            table.page.context.close()
    whole = sum(
        piles == {card: position.locate(card)[0] for card in DECK}
        for position, (piles, _) in zip(expected, answers, strict=True)
    )
    delays = spread([delay / 1000 for _, delay in answers], 99)
    where = "offline" if round_trip is None else f"{round_trip} ms away"
    return (
        f"Inputs shown whole in the next frame, {where}",
        f"{whole} of {len(answers)}, {delays}",
        "all",
    )


def _drag(table: TablePage, screen: str) -> Row:
    page = table.page
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    # The whole first column, back and forth over the piles.
    x, y = table.grip("JD")
    width = table.box("#table")["width"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y)
    page.evaluate(_COUNT_FRAMES)
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < 5:
        page.mouse.move(x + width * 0.7 * abs(elapsed % 2 - 1), y + 40 * abs(elapsed % 1 - 0.5))
    times = page.evaluate("frames_")
    page.context.close()
    gaps = [later - earlier for earlier, later in pairwise(times)]
    figure = f"{1000 * len(gaps) / sum(gaps):.1f} frames/s, p99 gap {percentile(gaps, 99):.0f} ms"
    return f"Dragging seven cards, CPU slowed 4×, {screen}", figure, "60 frames/s"


def _downloads(browser: Browser, server: Server, language: str) -> Iterator[Row]:
    """All that crosses the network, the service worker's requests and the socket included."""
    with Network(server.port) as network:
        page = browser.new_page(base_url=network.url, locale=language)
        for visit, target in (("First", "120 KB"), ("Second", "cached")):
            earlier = network.bytes_received
            TablePage(page).open("/deal/1/")
            page.wait_for_timeout(3000)
            size = (network.bytes_received - earlier) / 1000
            yield (
                f"{visit} visit to the table in {language}, with headers",
                f"{size:.0f} KB",
                target,
            )
            page.goto("about:blank")
