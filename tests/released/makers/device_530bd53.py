"""Made `data/530bd53/device/`: a browser that was cut off, and its server's SQLite database.

`making.py` says how to run it, but it takes no argument.
"""

from making import SECRET_KEY, dump_of, new_host, save
from playwright.sync_api import expect, sync_playwright

from tests.deployment.hosts import session_of, sign_up
from tests.harness.browser import DESKTOP, TablePage, launch
from tests.harness.client import Client
from tests.harness.lines import winning_line
from tests.harness.network import Network
from tests.harness.waiting import eventually

READ_STORE = """() => new Promise((resolve) => {
  indexedDB.open("freecell").onsuccess = ({ target }) => {
    const store = target.result.transaction("freecell").objectStore("freecell");
    const [keys, values] = [store.getAllKeys(), store.getAll()];
    values.onsuccess = () => {
      target.result.close();
      resolve(keys.result.map((key, index) => [key, values.result[index]]));
    };
  };
})"""
# The rest of a state depends on how long the device was away.
LASTING = (
    "id", "status", "deal", "difficulty", "puzzle", "moves", "columns", "cells", "foundations",
    "replaced_by",
)  # fmt: skip


def store_of(table):
    return dict(table.page.evaluate(READ_STORE))


def line_on(table):
    return winning_line({"autoplay": True} | table.cards())


def advance(table, count):
    moves = int(table.page.locator("#moves").inner_text())
    table.press(line_on(table)[:count])
    table.expect_moves(moves + count)


def change_game(table, button, moves=0):
    """Presses a button that opens another game, and returns that game's ID."""
    before = table.page.url
    table.button(button).click()
    expect(table.page).not_to_have_url(before)
    table.expect_moves(moves)
    table.wait_for_cards()
    return table.game_id


def play_online(table, client):
    games = {}
    for label, level in (("hinted", "normal"), ("in progress", "easy")):
        games[label] = client.new_game(difficulty=level)["id"]
        advance(table.open(f"/games/{games[label]}/"), 3)
        eventually(lambda: client.get(f"games/{table.game_id}/")["moves"] == 3)
    eventually(lambda: table.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    eventually(lambda: {"hands", "puzzles"} <= store_of(table).keys())
    return games


def play_offline(table, games):
    page = table.page
    advance(table.open(f"/games/{games['hinted']}/"), 1)
    table.button("Hint").click()
    table.button("Take the hint").click()
    expect(page.locator("#offer")).to_contain_text("unchecked")
    advance(table, 1)
    games["restart won"] = change_game(table, "Restart")
    table.press(line_on(table))
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    games["dealt offline"] = change_game(table, "New hand")
    advance(table, 2)

    table.open("/puzzles/").press(store_of(table)["puzzles"]["next"]["answer"][:1])
    games["puzzle"] = eventually(
        lambda: [
            saved["state"]["id"]
            for key, saved in store_of(table).items()
            if key.startswith("game:") and saved["state"]["puzzle"]
        ]
    )[0]

    advance(table.open(f"/games/{games['in progress']}/"), 3)
    for button in ("Undo", "Undo", "Pause", "Resume game", "Redo"):
        table.button(button).click()
    table.expect_moves(5)
    games["restart taken back"] = change_game(table, "Restart")
    change_game(table, "Take back", 5)
    advance(table, 2)
    expect(page.locator("#ranking")).to_contain_text("Ranked")
    table.button("Menu").click()
    page.get_by_label("Four-colour suits").check()
    page.keyboard.press("Escape")


def outcome_of(client, game_id):
    state = client.get(f"games/{game_id}/")
    # Whether it is paused depends on what is on show, and a paused game hides its cards.
    with client.sit(state) as socket:
        if state["status"] == "paused":
            state = socket.state if socket.state["status"] == "playing" else socket.do("resume")
    return {field: state[field] for field in LASTING}


def main():
    with (
        new_host("sqlite") as host,
        host.server() as server,
        Network(server.port) as network,
        sync_playwright() as playwright,
    ):
        client = Client(server.url)
        sign_up(client, "traveller")
        session = session_of(client)
        context = launch(playwright).new_context(
            base_url=network.url, reduced_motion="reduce", **DESKTOP
        )
        context.add_cookies([{"name": "sessionid", "value": session, "url": network.url}])
        table = TablePage(context.new_page())
        games = play_online(table, client)
        network.fail()
        play_offline(table, games)
        shown = {"cards": table.cards(), "moves": 7, "next_move": line_on(table)[0]}
        table.expect_moves(shown["moves"])
        # Leaving the table writes its clock.
        table.page.goto("/leaderboards/")
        store, dump = store_of(table), dump_of(host)

        # What this release itself makes of the waiting play, and of one more move.
        table.open("/").press([shown["next_move"]])
        table.expect_moves(shown["moves"] + 1)
        network.mend()
        eventually(lambda: not any(key.startswith("waiting:") for key in store_of(table)), 60)
        outcomes = [[label, outcome_of(client, game)] for label, game in games.items()]
    site = {"secret_key": SECRET_KEY, "sessions": {"traveller": session}, "games": games}
    save("530bd53/device", dump, site | {"shown": shown}, store=store.items(), outcomes=outcomes)


if __name__ == "__main__":
    expect.set_options(timeout=15_000)
    main()
