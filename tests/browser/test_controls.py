"""Each control that the game is specified to have."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.shared.move import Move
from games.engine.shared.rules import make_move
from games.engine.shared.rules.dealing import deal
from tests.harness.browser import PHONE
from tests.harness.games import age, arrange, game_at


def test_the_start_screen_offers_levels_and_a_time_limit(window):
    table = window()
    table.page.goto("/")
    table.page.get_by_role("switch", name="Time Limit").check()
    table.button("Hard").click()
    table.wait_for_cards()
    assert table.state().items() >= {"difficulty": "hard", "time_limit_ms": 600_000}.items()
    expect(table.page.locator("#left")).to_have_text(re.compile(r"9:5\d"))


def test_back_returns_to_the_page_that_dealt(window):
    table = window()
    page = table.page
    page.goto("/")
    for level in ("Easy", "Hard"):
        table.button(level).click()
        expect(page.locator('#levels [aria-current="true"]')).to_have_text(level)
    game = page.url
    page.go_back()
    expect(page.get_by_role("link", name="Resume your game")).to_be_visible()
    page.go_forward()
    table.wait_for_cards()
    assert page.url == game

    page.goto("/leaderboards/")
    table.open("/home/?level=easy")
    page.go_back()
    expect(page).to_have_url("/leaderboards/")


def test_everything_is_where_it_belongs(table):
    cells, home, column = (table.box(f'[data-pile="{pile}"]') for pile in "dh1")
    assert cells["x"] + cells["width"] < 640 < home["x"]
    assert cells["y"] == home["y"] < column["y"]
    assert table.box("#pause")["x"] < table.box("#elapsed")["x"] < table.box("#moves")["x"]
    assert table.position() == deal(1)


def test_one_click_on_a_level_deals_a_fresh_hand(table):
    for level in ("Easy", "Normal", "Hard"):
        table.button(level).click()
        expect(table.button(level)).to_have_attribute("aria-current", "true")
        assert table.state()["difficulty"] == level.lower()


def test_a_click_goes_to_a_foundation_first(window, player):
    game = game_at(player, arrange("9C AS", "2H", rest_in=2), autoplay=False)
    table = window(player).open(f"/games/{game['id']}/")
    table.click("AS")
    expect(table.card("AS")).to_have_attribute("data-in", "h")


def test_a_drag_chooses_the_destination(table):
    table.drag("6S", "c")
    table.expect_position(make_move(deal(1), Move("6S", "c")))


def test_tap_and_drag_work_by_touch(window, player):
    table = window(player, PHONE).open("/deal/1/")
    table.page.touchscreen.tap(*table.grip("6S"))
    table.touch_drag(table.grip("9C"), table.landing("d"))
    table.expect_moves(2)
    assert table.position().cells == ("6S", None, None, "9C")


def test_a_hint_is_purple_and_marked_by_more_than_colour(table):
    table.button("Hint").click()
    hinted = table.page.locator(".hinted")
    expect(hinted).to_have_count(1)
    assert hinted.get_attribute("data-card") == table.state()["hint"]["card"]
    colour, badge = hinted.evaluate(
        "(c) => [getComputedStyle(c).backgroundColor, getComputedStyle(c, '::after').content]"
    )
    red, green, blue = map(int, re.findall(r"\d+", colour))
    assert green < red < blue and badge != "none"
    expect(table.page.locator(".hint-target")).to_have_count(1)
    expect(table.page.locator("#message")).to_contain_text(" the ")


def test_undo_and_redo(table):
    expect(table.button("Undo")).to_be_disabled()
    table.click("6S")
    moved = table.position()
    table.button("Undo").click()
    table.expect_position(deal(1))
    table.expect_moves(0)
    table.button("Redo").click()
    table.expect_position(moved)
    table.expect_moves(1)


def test_restart_replays_the_deal(table):
    first = table.game_id
    table.click("6S")
    table.button("Restart").click()
    table.expect_position(deal(1))
    table.expect_moves(0)
    assert table.game_id != first


def test_pause_stops_the_clock_and_hides_the_cards(table):
    clock = table.page.locator("#elapsed")
    expect(clock).not_to_have_text("0:00")
    table.button("Pause").click()
    expect(table.page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(table.page.locator("[data-card]:visible")).to_have_count(0)
    stopped = clock.inner_text()
    table.page.wait_for_timeout(1100)
    assert clock.inner_text() == stopped
    table.button("Resume").click()
    table.expect_position(deal(1))


def test_time_runs_out(window, owner, player):
    table = window(player)
    table.page.goto("/how-to-play/")
    table.page.goto(f"/games/{age(owner.new_game(deal=1, time_limit=True), 595)['id']}/")
    expect(table.page.get_by_role("heading", name="Time’s up")).to_be_visible()
    expect(table.page.locator("#left")).to_have_text("0:00")


def test_any_deal_can_be_typed_in_and_its_number_is_a_link(table):
    table.page.goto("/home/")
    table.page.get_by_label("Deal number").fill("11,982")
    table.page.keyboard.press("Enter")
    expect(table.page.get_by_role("link", name="Deal 11982")).to_have_attribute(
        "href", "/deal/11982/"
    )
    expect(table.page.locator("#message")).to_contain_text("unwinnable")
    expect(table.page.locator("#capacity")).to_have_text("Can move 5 at once")


def test_a_number_that_is_no_deal_is_refused_in_plain_view(table):
    table.page.goto("/home/")
    table.page.get_by_label("Deal number").fill("0")
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#message")).to_contain_text("There is no deal 0")


def test_with_autoplay_off_finish_appears(window, player):
    game = game_at(player, arrange("QC KC", "KD", "KH", "KS"))
    table = window(player).open(f"/games/{game['id']}/")
    table.open_settings()
    table.page.get_by_role("switch", name="Autoplay").uncheck()
    table.button("Close").click()
    table.drag("KC", "a")
    table.button("Finish").click()
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


@pytest.mark.parametrize("theme", ["Dark", "High contrast"])
def test_preferences_follow_the_player(table, window, player, theme):
    table.open_settings()
    expect(table.page.get_by_role("switch", name="Sound")).not_to_be_checked()
    for control in ("Sound", "Hide the clock", theme):
        with table.page.expect_response("**/preferences/"):
            table.page.get_by_label(control, exact=True).check()
    other = window(player).open("/")
    expect(other.page.locator("#elapsed")).to_be_hidden()
    expect(other.page.locator("html")).to_have_attribute("data-theme", theme.split()[-1].lower())
    other.click("6S")
    other.expect_moves(1)
