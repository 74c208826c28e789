"""Playing the deals in order, from the win screen, the home page and the map."""

from django.utils import timezone
from playwright.sync_api import expect

from games.engine.formats.layouts import write_layout
from games.engine.shared.rules.dealing import deal
from tests.browser.test_offline import KEPT, network, visit  # noqa: F401
from tests.harness.games import arrange, game_at
from tests.harness.lines import winning_line
from tests.harness.waiting import eventually
from tests.scores.test_collection import played, progress


def win(table):
    table.wait_for_cards()
    table.press(winning_line(table.cards() | {"autoplay": True}))
    expect(table.page.locator("#outcome-title")).to_be_focused()


def main_button(table):
    return table.page.locator("#outcome .primary:visible")


def test_enter_goes_on_to_the_next_deal_not_yet_won(window, player):
    played(player, 11981, elapsed_ms=3_599_000, moves=90)
    played(player, 11983)
    table = window(player, reduced_motion="reduce").open("/deal/11981/")
    page = table.page
    expect(page.locator("#best")).to_have_text("Your best: 59:59 · 90 moves")
    first = table.game_id
    table.button("Restart").click()
    page.wait_for_url(lambda url: first not in url)
    page.reload()
    win(table)
    expect(main_button(table)).to_have_text("Next: deal 11984")
    expect(page.locator("#outcome")).to_contain_text("Deal 11982 cannot be won")
    expect(page.locator("#best")).to_contain_text(page.locator("#outcome-score").inner_text())
    page.keyboard.press("Enter")
    expect(page.locator("#deal-link")).to_have_text("Deal 11984")
    expect(page.locator("#best")).to_be_hidden()


def test_a_win_with_help_says_that_it_does_not_count(window, player):
    ending = arrange("QC KC", "KD")
    table = window(player, reduced_motion="reduce")
    for number, help_at in ((5, timezone.now()), (6, None)):
        game = game_at(player, ending, deal_id=number, helped_at=help_at)
        table.open(f"/games/{game['id']}/")
        win(table)
        if not help_at:
            expect(table.page.locator("#best")).to_be_visible()
        expect(table.page.get_by_text("does not count")).to_be_visible(visible=bool(help_at))


def test_a_win_on_a_layout_leaves_the_place_in_the_deals(window, player, owner):
    game = owner.new_game(layout=write_layout(arrange("QC KC", "KD")))
    table = window(player, reduced_motion="reduce").open(f"/games/{game['id']}/")
    table.page.wait_for_load_state("networkidle")
    win(table)
    expect(main_button(table)).to_have_text("New hand")
    expect(table.page.locator("#outcome-map")).to_be_hidden()


def test_after_a_random_hand_enter_deals_another(window, player):
    game = game_at(player, arrange("QC KC", "KD"), deal_id=5, opened_as="", practice="")
    table = window(player, reduced_motion="reduce").open(f"/games/{game['id']}/")
    win(table)
    expect(main_button(table)).to_have_text("New hand")
    table.page.keyboard.down("Enter")
    expect(table.page.locator("#outcome")).to_be_hidden()
    expect(table.page.locator(".card:focus")).to_have_count(1)
    # A key that is held down repeats.
    table.page.keyboard.down("Enter")
    table.expect_moves(0)
    assert table.state()["ranked"]


def test_deals_are_played_in_order_offline_and_count_afterwards(visit, network, owner, player):  # noqa: F811
    for number in (1, 3):
        played(player, number)
    table = visit(player, "/home/")
    page = table.page
    eventually(lambda: "deals" in page.evaluate(KEPT))
    network.fail()
    page.goto("/deal/2/")
    win(table)
    expect(main_button(table)).to_have_text("Next: deal 4")
    page.reload()
    expect(main_button(table)).to_have_text("Next: deal 4")
    page.keyboard.press("Enter")
    table.expect_position(deal(4))
    win(table)
    page.goto("/home/")
    expect(page.get_by_role("link", name="Next: deal 5")).to_be_visible()
    network.mend()
    page.goto("/home/")
    expect(page.locator("#home-deal")).to_contain_text("4 of 31,999")
    assert progress(owner) == (4, 5)


def test_the_map_opens_down_to_a_deal_and_follows_other_devices(window, player):
    page = window(player).page
    page.goto("/deals/")
    page.get_by_role("link", name="Deals 11001 to 12000. Won: 0. Tried: 0.").click()
    page.get_by_role("link", name="Deals 11901 to 12000.").click()
    expect(page.get_by_role("link", name="11982, Cannot be won")).to_be_visible()
    played(player, 11950)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("link", name="11950, Won")).to_be_visible()
    expect(page.get_by_role("heading", name="1 of 31,999")).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    expect(page.locator("#deal-link")).to_have_text("Deal 1")
