"""The table in Chromium: input on a slow network, frame rate, and what a first visit downloads."""

import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Row, percentile
from games.engine import rules
from games.engine.move import Move
from games.engine.rules.dealing import deal
from tests.harness.accounts import make_player, session_for
from tests.harness.browser import DESKTOP, PHONE, TablePage, launch
from tests.harness.network import Network
from tests.harness.server import Server

CLICKS = ("6S", "9C", "2H", "8C", "TC")
# For each click: whether the card had been given a new place by the next frame, and how soon.
_WATCH_CLICKS = """() => {
  window.answers = [];
  let card, before;
  addEventListener("pointerdown", ({ target }) => {
    card = target.closest("[data-card]");
    before = card.style.transform;
  }, true);
  addEventListener("pointerup", ({ timeStamp }) => {
    const [clicked, was] = [card, before];
    window.lastClick = timeStamp;
    requestAnimationFrame(() =>
      answers.push([clicked.style.transform !== was, performance.now() - timeStamp]));
  }, true);
  new MutationObserver(() => {
    if (document.querySelector(".lifted")) window.settled = null;
    else window.settled ??= performance.now();
  }).observe(document.getElementById("table"), { subtree: true, attributeFilter: ["class"] });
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
        for round_trip in (150, 400):
            yield from _clicks(browser, server, round_trip)
        for name, screen in (("desktop", DESKTOP), ("phone", PHONE)):
            yield _drag(_table(browser, server.url, screen), name)
        yield from _downloads(browser, server)


def _table(browser: Browser, url: str, screen: dict[str, Any]) -> TablePage:
    context = browser.new_context(base_url=url, **screen)
    context.add_cookies([{"name": "sessionid", "value": session_for(make_player()), "url": url}])
    return TablePage(context.new_page()).open("/deal/1/")


def _clicks(browser: Browser, server: Server, round_trip: int) -> Iterator[Row]:
    answers, settling = [], []
    with Network(server.port, round_trip) as network:
        for _ in range(4):
            table = _table(browser, network.url, DESKTOP)
            position, spots = deal(1), [table.grip(card) for card in CLICKS]
            table.page.wait_for_timeout(3 * round_trip)
            table.page.evaluate(_WATCH_CLICKS)
            for card, spot in zip(CLICKS, spots, strict=True):
                table.page.mouse.click(*spot)
                move = Move(card, rules.options(position).legal[card][0])
                position = rules.play(position, move, autoplay=True)[0]
            table.expect_position(position)
            table.rest()
            answers += table.page.evaluate("answers")
            settling.append(table.page.evaluate("settled - lastClick"))
            table.page.context.close()
    in_time = f"{sum(moved for moved, _ in answers)} of {len(answers)}"
    slowest = max(delay for _, delay in answers)
    yield (
        f"Clicks answered in the next frame, {round_trip} ms away",
        f"{in_time}, within {slowest:.0f} ms",
        "all",
    )
    yield (
        f"Last of five quick clicks placed, {round_trip} ms away",
        f"{max(settling):.0f} ms",
        "one round trip",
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


def _downloads(browser: Browser, server: Server) -> Iterator[Row]:
    page = browser.new_page(base_url=server.url)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    sizes: list[int] = []
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    for visit, target in (("First", "100 KB"), ("Second", "cached")):
        sizes.clear()
        TablePage(page).open("/deal/1/")
        yield f"{visit} visit to the table, with headers", f"{sum(sizes) / 1000:.0f} KB", target
        page.goto("about:blank")
