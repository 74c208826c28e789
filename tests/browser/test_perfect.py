"""A Perfect game on the win screen."""

from playwright.sync_api import expect

from tests.browser.test_offline import network, visit  # noqa: F401
from tests.harness.lines import winning_line
from tests.scores.test_perfect import par_of


def test_a_win_offline_gets_its_star_on_reconnecting_and_the_next_win_has_none(
    visit,  # noqa: F811
    network,  # noqa: F811
    owner,
    player,
):
    state = owner.new_game(deal=1)
    line = winning_line(state)
    player.games.update(par=len(line))
    table = visit(player, f"/games/{state['id']}/")
    star, review = (table.page.locator(f"#outcome-{name}") for name in ("perfect", "review"))
    table.wait_for_cards()
    with par_of(1, len(line)):
        network.fail()
        table.press(line)
        expect(table.page.locator("#outcome-title")).to_be_focused()
        expect(star).to_be_hidden()
        network.mend()
        expect(star).to_be_visible(timeout=30_000)
        expect(review).to_have_text("Exactly par, and no win is shorter.")
    with par_of(1, len(line) - 2):
        table.button("Restart").click()
        table.wait_for_cards()
        table.press(line)
        expect(review).to_have_text(f"2 moves over the proved par of {len(line) - 2}.")
        expect(star).to_be_hidden()
