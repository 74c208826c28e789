from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.lines import any_move
from tests.harness.waiting import eventually
from tests.scores.test_streaks import with_streak


def test_a_streak_is_shown_warned_of_and_taken_back(window, player):
    with_streak(player, 3)
    table = window(player, PHONE)
    page, streak, toast = table.page, table.page.locator("#streak"), table.page.locator("#toast")
    page.goto("/")
    expect(page.locator("#home-daily")).to_contain_text("Not played yet")
    table.button("Easy Streak 3").click()
    table.wait_for_cards()
    table.press([any_move(table.state()).values()])
    expect(streak).to_have_text("Streak 3: a new hand ends it")

    table.button("Hint").click()
    expect(toast).to_contain_text("Help ends your streak of 3.")
    table.button("Cancel").click()
    table.button("Menu").click()
    page.locator("#outlook-switch").click()
    expect(toast).to_contain_text("Help ends your streak of 3.")
    table.button("Cancel").click()

    table.button("Menu").click()
    table.button("Two cells").click()
    expect(page.locator("#offer")).to_contain_text("That ends your streak of 3.")
    expect(page.locator('[data-pile="c"]')).to_be_hidden()
    # With no streak at this level, only the first hint is asked about.
    table.button("Hint").click()
    expect(toast).to_contain_text("Help makes this a practice game")
    table.button("Cancel").click()
    table.button("Take back").click()
    expect(streak).to_have_text("Streak 3: a new hand ends it")

    table.button("Restart").click()
    expect(page.locator("#offer")).to_contain_text("keep your streak of 3")
    table.button("Hint").click()
    table.button("Take the hint").click()
    expect(page.locator(".hinted")).to_be_visible()
    expect(streak).to_be_hidden()

    page.context.set_offline(True)
    table.button("Menu").click()
    table.button("One cell").click()
    expect(page.locator("#ranking")).to_have_text("Practice. It was dealt offline.")
    expect(page.locator('[data-pile="b"]')).to_be_hidden()
    page.context.set_offline(False)
    eventually(player.games.filter(cells=1, level="1cell", par__gt=0).exists, 30)
