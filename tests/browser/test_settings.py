"""The menu, and the preferences on their page and over the table."""

from typing import get_args

import pytest
from playwright.sync_api import expect

from games.players.preferences import Language
from tests.harness.browser import PHONE, PHONE_SIDEWAYS

OVERFLOW = "(menu) => menu.scrollHeight - menu.clientHeight"


@pytest.mark.parametrize("language", get_args(Language))
def test_the_menu_fits_a_phone_without_scrolling(window, player, owner, wide_font, language):
    table = window(player, PHONE, locale=language, reduced_motion="reduce")
    page = table.open(f"/games/{owner.new_game(difficulty='easy')['id']}/").page
    page.evaluate("(font) => { document.body.style.fontFamily = font }", wide_font)
    page.keyboard.press("m")
    page.locator("#share").click()
    expect(page.locator("#share-url")).to_be_visible()
    for screen in (PHONE, PHONE_SIDEWAYS):
        page.set_viewport_size(screen["viewport"])
        assert page.locator("#menu").evaluate(OVERFLOW) == 0


def test_a_phone_reaches_the_other_pages_through_the_menu(window, player):
    table = window(player, PHONE).open("/deal/1/")
    table.button("Menu").click()
    table.page.get_by_role("link", name="Home").click()
    for name in ("Daily", "Puzzles", "Race", "Leaderboards", "My games", "Settings"):
        expect(table.page.get_by_role("link", name=name, exact=True)).to_be_visible()
    expect(table.page.locator('a[href="/accounts/"]')).to_be_visible()


def test_a_visitor_sees_the_effect_of_a_setting_and_keeps_it(window):
    table = window()
    page = table.page
    page.goto("/settings/")
    expect(page.locator("#sample-cards .classic:visible")).to_have_count(4)
    for name in ("Always use large-index cards", "Left-handed"):
        with page.expect_response("**/preferences/"):
            page.get_by_role("switch", name=name).check()
    expect(page.locator("#sample-cards .index:visible")).to_have_count(4)
    assert table.box(".plan .foundations")["x"] < table.box(".plan .cells")["x"]
    table.open("/deal/1/")
    expect(table.card("TC").locator(".index")).to_be_visible()
