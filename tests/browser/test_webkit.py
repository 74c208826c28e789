from games.engine.shared import rules
from games.engine.shared.rules.dealing import deal
from tests.harness.browser import AT_REST
from tests.harness.lines import winning_line
from tests.harness.network import Network
from tests.harness.waiting import eventually
from tests.harness.webkit import webkit

# One of the shortest to win.
DEAL = 25904
CURRENT_GAME = "fetch('/api/v1/games/current/').then((reply) => reply.json())"
STORED = """new Promise((resolve) => {
  indexedDB.open("freecell").onsuccess = ({ target }) => {
    const reading = target.result.transaction("freecell").objectStore("freecell").getAll();
    reading.onsuccess = () => resolve(JSON.stringify(reading.result));
  };
})"""


def test_webkit_wins_a_game_through_a_cut_and_shares_it(server, owner, tmp_path):
    line = winning_line(owner.new_game(deal=DEAL))
    position, made = deal(DEAL), 0

    with Network(server.port) as network, webkit(tmp_path) as browser:

        def wait_for(expression):
            return eventually(lambda: browser.evaluate(expression), 60)

        def play(moves):
            nonlocal position, made
            for move in moves:
                wait_for(f"({AT_REST})()")
                card = browser.spot(f"#card-{move.card}")
                # Never two clicks in a row, which could make a double click.
                if made % 2 and rules.destination(rules.options(position), move.card) == move.to:
                    browser.press(card)
                else:
                    browser.press(card, browser.spot(f'[data-pile="{move.to}"]'))
                position, made = rules.play(position, move, autoplay=True)[0], made + 1
                wait_for(f"document.getElementById('moves').textContent === '{made}'")

        browser.call("/url", url=f"{network.url}/deal/{DEAL}/")
        wait_for("document.querySelectorAll('[data-in]').length === 52")
        play(line[:2])
        wait_for(f"{CURRENT_GAME}.then((game) => game.moves === 2)")

        network.fail()
        play(line[2:5])
        eventually(lambda: browser.text("#waiting") == "Offline, 3 moves waiting", 60)
        assert f'"card":"{line[4].card}","to":"{line[4].to}"' in browser.evaluate(STORED)
        network.mend()
        wait_for("document.getElementById('waiting').hidden")
        assert browser.evaluate(CURRENT_GAME)["moves"] == 5

        browser.click('[data-action="menu"]')
        browser.click("#share")
        link = wait_for("document.getElementById('share-url').value")
        eventually(lambda: browser.text('[data-action="copy-share"]') == "Copied")
        assert owner.http.get(link).status_code == 200
        browser.click('#menu [aria-label="Close"]')

        play(line[5:])
        eventually(lambda: "par" in browser.text("#outcome-review").lower(), 60)
        assert browser.text("#outcome-title") == "You won!"
