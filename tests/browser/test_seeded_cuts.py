"""Random play through cuts, reloads and killed servers, with a second device moving too."""

import random
import signal

from playwright.sync_api import expect

from games.engine.shared import rules
from games.engine.shared.rules.cards import DECK
from games.play.replays import read_history
from tests.harness.lines import any_move
from tests.harness.network import Network
from tests.harness.server import Server
from tests.harness.waiting import eventually

# The position before and after a click, read in one go so that no message comes between.
CLICK = """(card) => {
  const read = () => [...document.querySelectorAll("[data-card]")].map(({ dataset }) => dataset.in);
  const before = String(read());
  document.querySelector(`[data-card="${card}"]`).click();
  return String(read()) === before ? null : read();
}"""


def piles_of(position):
    return tuple(position.locate(card)[0] for card in DECK)


def test_every_move_made_on_screen_is_in_some_game_on_the_server(request, window, device, player):
    chance = random.Random(request.config.getoption("--fault-seed"))
    faults = ["cut", "reload", "other device", "mend", "new hand", "cut", "kill", "reload", "mend"]
    faults += chance.choices(faults, k=max(0, request.config.getoption("--faults") - len(faults)))
    shown = set()
    with Server() as server, Network(server.port) as network:
        table = window(player, on=network, service_workers="allow", reduced_motion="reduce")
        table.open("/deal/1/")
        eventually(lambda: table.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        for fault in faults:
            for _ in range(chance.randint(2, 5)):
                table.wait_for_cards()
                options = rules.options(table.position())
                cards = [card for card in options.legal if card not in options.drag_only]
                if not cards:
                    table.page.keyboard.press("u")
                elif after := table.page.evaluate(CLICK, chance.choice(cards)):
                    shown.add(tuple(after))
            match fault:
                case "cut":
                    network.fail()
                case "mend":
                    network.mend()
                case "reload":
                    table.page.reload()
                case "new hand":
                    old = table.game_id
                    table.button("Easy").click()
                    table.page.wait_for_url(lambda url, old=old: old not in url)
                case "kill":
                    server.stop(signal.SIGKILL)
                    server.start()
                case "other device":
                    other = device(player, on=server)
                    with other.sit(other.get("games/current/")) as socket:
                        legal = socket.state["legal"]
                        socket.send("move", **any_move(socket.state)) if legal else socket.send(
                            "undo"
                        )
        network.mend()
        expect(table.page.locator("#waiting")).to_be_hidden()

        def missing():
            stored = (game for record in player.games.all() for game in read_history(record))
            return shown - {piles_of(game.position) for game in stored}

        eventually(lambda: not missing())
        assert len(shown) > len(faults)
        assert "Traceback" not in server.log
