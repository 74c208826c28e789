from playwright.sync_api import expect

from tests.harness.mistakes import lose_deal_one
from tests.harness.positions import ONE_MOVE_FROM_STUCK


def test_a_visitor_is_told_how_to_get_some(window):
    page = window(None).page
    page.goto("/mistakes/")
    expect(page.get_by_role("heading", name="Nothing to try again yet")).to_be_visible()


def test_a_mistake_comes_back_until_it_is_got_right(window, owner, player):
    lose_deal_one(owner)
    table = window(player).open("/mistakes/")
    page, title = table.page, table.page.locator("#comment-title")
    expect(title).to_have_text("Move 4 lost the game")
    table.expect_position(ONE_MOVE_FROM_STUCK)
    due = owner.get("me/mistakes/")["due"]
    better = owner.get(f"me/mistakes/{due[0]}/")["analysed"]["advice"]["move"]

    table.rest()
    table.click("6H")
    expect(page.locator("#comment-text")).to_contain_text("It left no move at all.")
    table.button("Show the answer").click()
    expect(page.locator(".card.hinted")).to_have_attribute("data-card", better[0])
    table.button("Next mistake").click()
    for _ in due[1:]:
        table.button("Skip").click()
    table.button("Go through them again").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)

    table.rest()
    page.context.set_offline(True)
    table.drag(*better)
    expect(page.locator("#message")).to_contain_text("cannot be reached")
    table.expect_position(ONE_MOVE_FROM_STUCK)
    page.context.set_offline(False)
    table.rest()
    table.drag(*better)
    expect(title).to_have_text("Good move")
    expect(table.button("Next mistake")).to_be_focused()
    expect(page.locator('#analysis [data-count="solved"]')).to_have_text("1")
    page.reload()
    expect(page.locator('#notes [data-count="solved"]')).to_have_text("1")
    expect(title).not_to_have_text("Move 4 lost the game")
