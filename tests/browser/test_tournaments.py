from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.lines import winning_line


def test_a_club_night_from_the_form_to_the_standings(window, player):
    host = window(player).page
    host.goto("/tournaments/")
    host.get_by_label("Name").fill("Club night")
    host.get_by_label("Level").select_option("easy")
    host.get_by_label("Deals").fill("2")
    host.get_by_role("button", name="Make it").dblclick()
    expect(host.get_by_role("heading", name="Club night")).to_be_visible()
    assert player.organised.count() == 1

    guest = window(None, PHONE)
    guest.page.goto(host.url)
    guest.page.get_by_label("Your nickname").fill("Sam")
    guest.button("Play deal 1 of 2").click()
    guest.wait_for_cards()
    expect(host.locator("#ranking")).to_contain_text("Sam (guest)0Playing")
    guest.press(winning_line(guest.state()))
    expect(guest.page.locator("#outcome-standing")).to_have_text("You are number 1 of 1.")
    expect(host.locator("#ranking td.won")).to_have_count(1)

    guest.button("Play deal 2 of 2").click()
    expect(guest.page.locator("#moves")).to_have_text("0")
    expect(guest.page.locator("#deal-link")).to_have_text("Tournament, deal 2")
    host.get_by_role("button", name="Remove").click()
    host.locator("#message").get_by_role("button", name="Remove").click()
    expect(host.locator("#ranking")).to_contain_text("Nobody has played yet.")
    guest.press(winning_line(guest.state()))
    expect(guest.page.locator("#outcome-standing")).to_contain_text("has removed you")
    expect(guest.page.locator("#next-round")).to_be_hidden()
