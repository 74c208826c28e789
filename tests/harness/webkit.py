"""Safari's engine. Playwright needs a patched WebKit, so Debian's is driven over WebDriver."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from tests.harness.services import find_program, free_port, is_listening
from tests.harness.waiting import eventually

Spot = tuple[int, int]


class WebKit:
    def __init__(self, driver: httpx.Client) -> None:
        self._driver = driver
        self._session = "/session"
        self._session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path: str, **body: Any) -> Any:
        reply = self._driver.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def evaluate(self, expression: str) -> Any:
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def text(self, selector: str) -> str:
        return str(self.evaluate(f"document.querySelector('{selector}').textContent"))

    def spot(self, selector: str) -> Spot:
        """A point near the top, where even a covered card shows."""
        box = self.evaluate(
            f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )
        return int(box["x"] + box["width"] / 2), int(box["y"]) + 8

    def press(self, start: Spot, *through: Spot) -> None:
        """A click, or a drag through more spots."""
        first, *moves = ({"type": "pointerMove", "x": x, "y": y} for x, y in (start, *through))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *moves, up]}
        self.call("/actions", actions=[mouse])

    def click(self, selector: str) -> None:
        self.press(self.spot(selector))


@contextmanager
def webkit(home: Path) -> Iterator[WebKit]:
    port = free_port()
    screen = [find_program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1024x768x24"]
    process = subprocess.Popen(
        [*screen, find_program("WebKitWebDriver"), f"--port={port}"],
        env={
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": "/usr/bin:/bin",
            "NO_AT_BRIDGE": "1",
            # Emulating a GPU costs more than drawing without one.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        },
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        eventually(lambda: is_listening(port), 60)
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as http:
            yield WebKit(http)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)
