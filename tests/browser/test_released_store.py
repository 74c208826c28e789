"""Play that release 530bd53 left waiting in a browser reaches an upgraded server whole."""

import json

import pytest

from tests.harness.waiting import eventually
from tests.released.restoring import recorded_part, upgraded

# The database as that release made it.
WRITE_STORE = """(entries) => new Promise((resolve) => {
  const opening = indexedDB.open("freecell", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("freecell");
    for (const [key, value] of entries) store.put(value, key);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture
def site(tmp_path):
    with upgraded("530bd53/device", tmp_path) as site:
        yield site
        assert "Traceback" not in site.server.log


class Api:
    """Keeps a page's requests and sockets from the server, until it `answers`."""

    def __init__(self, page):
        self.answers = False
        page.route("**/api/**", lambda route: route.continue_() if self.answers else route.abort())
        page.route_web_socket(
            "**/ws/**", lambda route: route.connect_to_server() if self.answers else route.close()
        )


def hand_over_the_device(page, site):
    cookie = {"name": "sessionid", "value": site.sessions["traveller"], "url": site.server.url}
    page.context.add_cookies([cookie])
    # A page of the site's origin that runs none of its scripts.
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("/blank")
    page.evaluate(WRITE_STORE, site.store)


def waiting_ids(site, game):
    """After a long gap, the server ends a pause with an event of its own, which has no ID."""
    commands = [each["command"] for key, each in site.store if key.startswith(f"waiting:{game}:")]
    return {command["id"] for command in commands if command["type"] != "resume"}


def has_arrived(page, recorded):
    """Asked through Playwright, which serves the page's routes only during its own calls."""
    state = page.request.get(f"/api/v1/games/{recorded['id']}/").json()
    return all(state.get(field) == recorded[field] for field in ("moves", "replaced_by"))


def test_waiting_play_is_shown_and_then_sent_whole(window, site):
    table, owner = window(on=site.server), site.clients["traveller"]
    page, shown = table.page, site.shown
    hand_over_the_device(page, site)
    api = Api(page)

    table.open("/").expect_moves(shown["moves"])
    assert json.loads(json.dumps(table.cards())) == shown["cards"]
    table.press([shown["next_move"]])
    table.expect_moves(shown["moves"] + 1)
    assert not any(has_arrived(page, recorded) for _, recorded in site.outcomes)

    api.answers = True
    eventually(lambda: all(has_arrived(page, recorded) for _, recorded in site.outcomes), 30)
    table.expect_moves(shown["moves"] + 1)

    for label, recorded in site.outcomes:
        game = site.games[label]
        with owner.socket(f"/ws/games/{game}/?since=0") as socket:
            assert waiting_ids(site, game) <= set(socket.receive()["applied"]), label
            # A paused game hides its cards.
            state = socket.do("resume") if socket.state["status"] == "paused" else socket.state
        assert recorded_part(state, recorded) == recorded, label
    # A fork would be one more.
    assert {game["id"] for game in owner.get("me/games/")["results"]} == {
        site.games[label] for label in ("in progress", "hinted", "restart won", "dealt offline")
    }
    eventually(lambda: page.request.get("/api/v1/me/").json()["preferences"]["four_colours"])
