"""Chromium, and a table driven as a player would drive it."""

import shutil
import time
from collections.abc import Iterable
from typing import Any

from playwright.sync_api import Browser, Locator, Page, Playwright, expect

from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.position import Position
from tests.harness.client import Json

DESKTOP: Json = {"viewport": {"width": 1280, "height": 800}}
PHONE: Json = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
PHONE_SIDEWAYS: Json = PHONE | {"viewport": {"width": 640, "height": 360}}

_READ_PILES = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll("[data-card]:not([hidden])")];
  cards.sort((a, b) => (a.style.zIndex % 100) - (b.style.zIndex % 100));
  for (const { dataset } of cards) (piles[dataset.in] ??= []).push(dataset.card);
  return piles;
}"""
AT_REST = """() => [...document.querySelectorAll("[data-card]")].every((card) =>
  card.style.zIndex < 100 && !card.getAnimations().some(
    (animation) => animation instanceof CSSTransition))"""

_PRESS_KEYS = """(card, keys) => {
  card.focus();
  for (const key of keys) card.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}"""


def launch(playwright: Playwright, *, shell: bool = False) -> Browser:
    """The system's Chromium where there is one, and otherwise Playwright's own.

    The headless shell is the same engine without a toolbar, which is costly to draw for each test.
    """
    names = ["chromium-headless-shell"] * shell + ["chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(
        executable_path=program,
        channel=None if program or shell else "chromium",
        # Emulating a GPU costs more than drawing without one.
        args=["--disable-gpu"],
    )


class TablePage:
    def __init__(self, page: Page) -> None:
        self.page = page

    def card(self, card: str) -> Locator:
        return self.page.locator(f'[data-card="{card}"]')

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def open(self, path: str) -> "TablePage":
        self.page.goto(path)
        self.wait_for_cards()
        return self

    def open_settings(self) -> None:
        for action in ("menu", "settings"):
            self.page.locator(f'[data-action="{action}"]').click()

    def wait_for_cards(self) -> None:
        expect(self.page.locator("[data-card]:not([hidden])")).to_have_count(52)
        self.rest()

    def rest(self) -> None:
        while not self.page.evaluate(AT_REST):
            self.page.wait_for_timeout(20)

    @property
    def game_id(self) -> str:
        return self.page.url.split("/")[-2]

    def state(self) -> Json:
        """The server's state of the game on show."""
        link = self.page.locator("#export").get_attribute("href") or ""
        state: Json = self.page.request.get(link.removesuffix("export/")).json()
        return state

    def position(self) -> Position:
        """What the screen shows."""
        piles = self.page.evaluate(_READ_PILES)
        return Position(
            tuple(tuple(piles.get(pile, ())) for pile in "12345678"),
            tuple(piles.get(pile, [None])[0] for pile in "abcd"),
            tuple(sum(card[1] == suit for card in piles.get("h", ())) for suit in "CDHS"),
        )

    def cards(self) -> Json:
        """The same, as a state gives it."""
        position = self.position()
        heights = dict(zip("CDHS", position.foundations, strict=True))
        return {"columns": position.columns, "cells": position.cells, "foundations": heights}

    def box(self, selector: str) -> dict[str, Any]:
        box = self.page.locator(selector).bounding_box()
        assert box, f"{selector} is not on show"
        return dict(box)

    def grip(self, card: str) -> tuple[float, float]:
        """A point in the strip of a card that stays in view."""
        box = self.box(f'[data-card="{card}"]')
        return box["x"] + box["width"] / 2, box["y"] + 7

    def landing(self, pile: str) -> tuple[float, float]:
        box = self.box(f'[data-pile="{pile}"]')
        return box["x"] + box["width"] / 2, box["y"] + 12

    def click(self, card: str) -> None:
        self.page.mouse.click(*self.grip(card))

    def drag(self, card: str, pile: str) -> None:
        mouse = self.page.mouse
        start, end = self.grip(card), self.landing(pile)
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()

    def pull(self, card: str, across: float, up: float, seconds: float = 0.01) -> None:
        """By the mouse, in widths of a card. The events carry their times, so no load slows it."""
        devtools = self.page.context.new_cdp_session(self.page)
        (x, y), width = self.grip(card), self.box(f'[data-card="{card}"]')["width"]
        began = time.time()
        for kind, share in (("Pressed", 0), ("Moved", 0.3), ("Moved", 1), ("Released", 1)):
            event = {
                "type": f"mouse{kind}",
                "x": x + across * width * share,
                "y": y - up * width * share,
                "button": "left",
                "timestamp": began + seconds * share,
            }
            devtools.send("Input.dispatchMouseEvent", event)

    def touch(self, phase: str, *points: tuple[float, float]) -> None:
        """`phase` is Start, Move, End or Cancel, and each point is a finger that stays down."""
        if not hasattr(self, "_touches"):
            self._touches = self.page.context.new_cdp_session(self.page)
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self._touches.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers}
        )

    def touch_drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.touch("Start", start)
        for part in (0.3, 0.6, 1):
            self.touch(
                "Move",
                (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part),
            )
        self.touch("End")

    def expect_moves(self, count: int) -> None:
        expect(self.page.locator("#moves")).to_have_text(str(count))

    def expect_position(self, position: Position) -> None:
        for _ in range(500):
            if self.position() == position:
                break
            self.page.wait_for_timeout(20)
        assert self.position() == position

    def press(self, moves: Iterable[Move]) -> None:
        """By the keyboard, which is the quickest."""
        for card, to in moves:
            self.card(card).evaluate(_PRESS_KEYS, [" ", to])

    def play(self, moves: Iterable[Move]) -> None:
        """Clicks where a click makes the move, and drags otherwise."""
        position, clicked = self.position(), None
        for move in moves:
            click = rules.destination(rules.options(position), move.card)
            # A second click on one spot would be a double click.
            spot = self.grip(move.card)
            if click == move.to and spot != clicked:
                self.click(move.card)
                clicked = spot
            else:
                self.drag(*move)
            position = rules.play(position, move, autoplay=True)[0]
            self.expect_position(position)
            self.rest()
