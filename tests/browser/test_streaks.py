from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.lines import any_move
from tests.harness.waiting import eventually
from tests.scores.test_streaks import moved_in, with_streak


def test_a_streak_is_shown_warned_of_and_taken_back(window, player):
    with_streak(player, 3)
    table = window(player, PHONE)
    page, streak, toast = table.page, table.page.locator("#streak"), table.page.locator("#message")
    page.goto("/")
    expect(page.locator("#home-daily")).to_contain_text("Not played yet")
    table.button("Easy Streak 3").click()
    table.wait_for_cards()
    table.press([any_move(table.state()).values()])
    expect(streak).to_have_text("Streak 3")

    table.button("Hint").click()
    expect(toast).to_contain_text("with help ends your streak of 3.")
    table.button("Cancel").click()
    table.button("Menu").click()
    page.locator("#outlook-switch").click()
    expect(toast).to_contain_text("with help ends your streak of 3.")
    table.button("Cancel").click()

    table.button("Hard").click()
    expect(page.locator("#message")).to_contain_text("That ends your streak of 3.")
    table.button("Menu").click()
    table.button("Give up").click()
    expect(toast).to_contain_text("can then no longer be taken back")
    table.button("Cancel").click()
    table.button("Take back").click()
    expect(streak).to_have_text("Streak 3")

    table.button("Restart").click()
    expect(page.locator("#message")).to_contain_text("keep your streak of 3")
    table.button("Hint").click()
    table.button("Take the hint").click()
    expect(page.locator(".hinted")).to_be_visible()
    expect(streak).to_be_hidden()

    page.goto("/home/")
    page.context.set_offline(True)
    table.button("One cell").click()
    expect(page.locator("#ranking")).to_have_text("Practice. It was dealt offline.")
    expect(page.locator('[data-pile="b"]')).to_be_hidden()
    page.context.set_offline(False)
    eventually(player.games.filter(cells=1, level="1cell", par__gt=0).exists, 30)


def test_a_move_that_would_give_up_an_unfinished_hand_asks_first(window, owner, player):
    with_streak(player, 3)
    older = moved_in(owner, owner.new_game(difficulty="easy"))
    table = window(player, PHONE)
    page, message = table.page, table.page.locator("#message")
    # The warning comes with the deal.
    page.route("**/streak/", lambda route: route.abort())
    page.goto("/home/")
    table.button("Easy Streak 3").click()
    expect(message).to_contain_text("gives up your unfinished hand, and your streak of 3")

    page.keyboard.type("1a")
    table.button("Cancel").click()
    expect(page.locator("#moves")).to_have_text("0")
    page.unroute("**/streak/")
    table.button("Go back to it").click()
    page.wait_for_url(f"**/games/{older['id']}/")
    expect(page.locator("#streak")).to_have_text("Streak 3")


def test_an_open_table_learns_of_a_hand_begun_on_another_device(window, owner, player):
    with_streak(player, 3)
    table = window(player).open(f"/games/{owner.new_game(difficulty='easy')['id']}/")
    expect(table.page.locator("#streak")).to_have_text("Streak 3")
    moved_in(owner, owner.new_game(difficulty="easy"))
    expect(table.page.locator("#message")).to_contain_text(
        "gives up your unfinished hand", timeout=15_000
    )


def test_an_empty_board_deals_a_hand_whose_first_hint_asks_nothing(window, player):
    table = window(player, PHONE)
    table.page.goto("/leaderboards/1cell/?period=today&unbroken=true")
    table.page.get_by_role("link", name="Deal a hand").click()
    table.wait_for_cards()
    expect(table.page.locator('[data-pile="b"]')).to_be_hidden()
    table.button("Hint").click()
    expect(table.page.locator(".hinted")).to_be_visible()
