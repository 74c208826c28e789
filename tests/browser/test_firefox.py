"""Playwright needs a patched Firefox, so the system's is driven over WebDriver BiDi."""

import itertools
import json
import subprocess

import pytest
from websockets.sync.client import connect

from tests.harness.services import find_program, free_port, is_listening
from tests.harness.waiting import eventually


@pytest.fixture
def firefox(tmp_path):
    port = free_port()
    command = [find_program("firefox-esr"), "--headless", "--no-remote", "--profile", tmp_path]
    # Keeps its start-up traffic from leaving the machine.
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    process = subprocess.Popen(
        [*command, f"--remote-debugging-port={port}"],
        env={"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        eventually(lambda: is_listening(port), 60)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            ids = itertools.count()

            def call(method, **params):
                socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
                reply = json.loads(socket.recv(60))
                assert reply["type"] == "success", reply
                return reply["result"]

            call("session.new", capabilities={})
            yield call
    finally:
        process.terminate()
        process.wait(30)


def test_firefox_deals_clicks_and_drags(firefox, server):
    context = firefox("browsingContext.getTree")["contexts"][0]["context"]
    firefox(
        "browsingContext.navigate", context=context, url=f"{server.url}/deal/1/", wait="complete"
    )

    def evaluate(expression):
        answer = firefox(
            "script.evaluate", expression=expression, target={"context": context}, awaitPromise=True
        )
        return answer.get("result", {}).get("value")

    def over(selector):
        box = json.loads(
            evaluate(
                f"JSON.stringify(document.querySelector('{selector}').getBoundingClientRect())"
            )
        )
        return {
            "type": "pointerMove",
            "x": int(box["x"]) + 20,
            "y": int(box["y"]) + 10,
            "duration": 50,
        }

    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    eventually(lambda: evaluate("document.querySelector('#card-6S').style.zIndex === '7'"))
    actions = [over("#card-6S"), down, up, over("#card-9C"), down, over('[data-pile="d"]'), up]
    firefox(
        "input.performActions",
        context=context,
        actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
    )
    cells = (
        "fetch('/api/v1/games/current/').then((r) => r.json()).then((game) => String(game.cells))"
    )
    assert eventually(lambda: evaluate(cells) == "6S,,,9C")
