from playwright.sync_api import expect

from games.learning.puzzles import progress, shipped
from tests.harness.waiting import eventually


def test_a_visitor_solves_gives_up_and_plays_on_offline(window):
    table = window(service_workers="allow").open("/puzzles/")
    page, first = table.page, shipped.puzzle(1)
    expect(page.locator("#puzzle-title")).to_have_text(f"Win in {len(first.answer)}")
    table.play(first.answer[:1])
    expect(page.locator("#moves-left")).to_have_text(str(len(first.answer) - 1))
    page.reload()
    expect(page.locator("#moves-left")).to_have_text(str(len(first.answer) - 1))
    table.button("Retry").click()
    table.expect_position(first.position)
    table.rest()
    table.play(first.answer)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()

    table.button("Next puzzle").click()
    second = 1 + progress.AFTER_RETRYING
    expect(page).to_have_url(f"/puzzles/{second}/")
    table.button("Answer").click()
    expect(page.locator('[data-in="h"]')).to_have_count(52)
    expect(page.locator("#solved")).to_contain_text("1 of")

    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.context.set_offline(True)
    table.button("Next").click()
    expect(page).not_to_have_url(f"/puzzles/{second}/")
    page.reload()
    third = shipped.puzzle(int(page.url.split("/")[-2]))
    table.expect_position(third.position)
    table.rest()
    table.play(third.answer)
    expect(page.locator("#solved")).to_contain_text("2 of")
    page.context.set_offline(False)
    eventually(lambda: page.request.get("/api/v1/puzzles/").json()["solved"] == 2)


def test_a_solved_puzzle_is_counted_and_stays_solved(window, player):
    table = window(player).open("/puzzles/3/")
    page = table.page
    page.context.set_offline(True)
    table.press(shipped.puzzle(3).answer)

    def expect_solved():
        expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
        expect(page.locator("#solved")).to_contain_text("1 of")

    expect_solved()
    page.context.set_offline(False)
    page.reload()
    expect_solved()
    page.get_by_role("link", name="Analysis").click()
    expect(page.locator("#analysis")).to_be_visible()
    page.go_back()
    expect_solved()
    table.button("Next puzzle").click()
    expect(page).to_have_url(f"/puzzles/{3 + progress.AT_FIRST_TRY}/")
