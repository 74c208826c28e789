from django.utils import timezone
from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.games import arrange, game_at
from tests.harness.positions import ONE_MOVE_FROM_STUCK


def test_the_player_is_warned_and_the_indicator_makes_the_game_practice(window, player):
    table = window(player)
    table.page.goto("/")
    table.button("Easy").click()
    table.button("Menu").click()
    expect(table.page.get_by_text("makes this a practice game")).to_be_visible()
    table.page.get_by_role("switch", name="Show whether it can be won").check()
    expect(table.page.locator("#outlook")).to_have_text("Winnable")
    expect(table.page.locator("#ranking")).to_contain_text("Practice")


def test_when_lost_one_click_goes_back(window, player):
    table = window(player).open(f"/games/{game_at(player, ONE_MOVE_FROM_STUCK)['id']}/")
    table.button("Menu").click()
    table.page.get_by_role("switch", name="Show whether it can be won").check()
    table.button("Close").click()
    table.click("6S")
    expect(table.page.locator("#outlook")).to_have_text("Lost")
    table.button("Go back").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)
    expect(table.page.locator("#outlook")).to_have_text("Winnable")


def test_with_no_moves_left_the_player_can_ask_where_it_went_wrong(window, player):
    table = window(player, PHONE).open(f"/games/{game_at(player, ONE_MOVE_FROM_STUCK)['id']}/")
    table.click("6S")
    for part in (table.button("Where did I go wrong?"), table.page.locator("#message")):
        expect(part).to_be_in_viewport(ratio=1)
    message = table.box("#message")
    assert message["y"] + message["height"] <= table.box('[data-pile="a"]')["y"]
    table.button("Where did I go wrong?").tap()
    expect(table.page.locator("#message")).to_contain_text("There was one at the start.")
    table.button("Go back").tap()
    table.expect_position(ONE_MOVE_FROM_STUCK)


def test_where_it_went_wrong_is_help_and_needs_the_server(window, player):
    ranked = {"contest": f"daily:{timezone.localdate()}", "opened_as": "", "practice": ""}
    table = window(player).open(f"/games/{game_at(player, ONE_MOVE_FROM_STUCK, **ranked)['id']}/")
    message = table.page.locator("#message")
    table.click("6S")
    table.button("Where did I go wrong?").dblclick()
    expect(message).to_contain_text("Help makes today’s one try practice.")
    table.button("Cancel").click()
    assert table.state()["ranked"]
    table.page.context.set_offline(True)
    expect(message.get_by_role("button")).to_have_text(["Undo", "Restart"])


def test_the_indicator_outlasts_a_reload_but_not_its_game(table):
    table.button("Menu").click()
    table.page.get_by_role("switch", name="Show whether it can be won").check()
    expect(table.page.locator("#outlook")).to_have_text("Winnable")
    table.page.reload()
    expect(table.page.locator("#outlook")).to_have_text("Winnable")
    table.button("Easy").click()
    expect(table.page.locator("#ranking")).to_contain_text("Ranked")
    table.page.reload()
    table.wait_for_cards()
    expect(table.page.locator("#outlook")).to_be_hidden()


def test_show_me_can_be_stopped(table):
    table.button("Menu").click()
    table.button("Show me the rest").click()
    table.expect_moves(2)
    table.button("Stop").click()
    stopped_at = table.page.locator("#moves").inner_text()
    table.page.wait_for_timeout(1000)
    table.expect_moves(int(stopped_at))


def test_show_me_plays_to_the_win(window, player):
    game = game_at(player, arrange("JC QC KC", "JD KD QD", "KH", "KS"))
    table = window(player).open(f"/games/{game['id']}/")
    table.button("Menu").click()
    table.button("Show me the rest").click()
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
