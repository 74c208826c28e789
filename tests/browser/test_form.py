"""Form on the win screen and the boards, and the month's table."""

import pytest
from playwright.sync_api import expect

from games.scores.daily import days
from tests.harness.browser import PHONE
from tests.harness.games import age, empty_boards
from tests.harness.lines import win
from tests.scores.test_form import play, won
from tests.scores.test_months import win_days

TAB_ROWS = "tabs => new Set(tabs.map((tab) => tab.offsetTop)).size"


def test_the_win_screen_says_which_way_form_moved(window, owner, player):
    play(player, [won(seconds) for seconds in range(200, 100, -10)])
    state = age(owner.new_game(difficulty="easy"), 60)
    with owner.sit(state) as socket:
        table = window(player, PHONE).open(f"/games/{state['id']}/")
        win(socket)
    line = table.page.locator("#outcome-form")
    expect(line).to_have_text("Your form improves from 2:35.0 to 2:25.0.")


@pytest.mark.parametrize("locale", ["en", "de", "fr", "es"])
def test_the_tabs_keep_to_one_row_on_a_small_phone(window, wide_font, locale):
    page = window(screen=PHONE, locale=locale).page
    page.goto("/leaderboards/easy/?by=form")
    page.evaluate("font => { document.body.style.fontFamily = font }", wide_font)
    assert page.locator(".measures a").evaluate_all(TAB_ROWS) == 1


def test_the_month_is_offered_from_its_first_win(window, player):
    empty_boards()
    page = window(player).page
    page.goto("/daily/")
    expect(page.locator(".measures")).to_be_hidden()
    win_days(player, days.today(), 75)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_role("link", name="Month", exact=True).click()
    expect(page.locator("#ranking .you")).to_contain_text("1:15.0")
