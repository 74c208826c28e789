from playwright.sync_api import expect

from games.learning.lessons.course import LESSONS
from games.solver.api import solve
from tests.harness.browser import PHONE
from tests.harness.games import game_at
from tests.harness.positions import ONE_MOVE_FROM_STUCK

WARNING = "That move would leave no way to win."


def near_a_loss(player):
    game = game_at(player, ONE_MOVE_FROM_STUCK, opened_as="lesson", practice="lesson")
    return f"/games/{game['id']}/"


def test_a_visitor_taps_through_every_lesson_and_wins_the_deal(window):
    table = window(None, PHONE, reduced_motion="reduce")
    page = table.page
    page.goto("/")
    page.get_by_role("link", name="Learn to play in five minutes").tap()
    for lesson in LESSONS:
        for task in lesson.tasks:
            expect(page.locator("#lesson-text")).to_have_text(task.text)
            for card in task.moves:
                page.touchscreen.tap(*table.grip(card))
                # Two taps on one spot with nothing between them are a double tap.
                page.keyboard.press("Shift")
        expect(page.locator("#lesson-text")).to_have_text(lesson.moral)
        table.button("Next lesson").tap()
    table.button("Deal it").tap()
    page.wait_for_url("**/games/*/")
    table.wait_for_cards()
    expect(page.locator("#elapsed")).to_be_hidden()
    table.press(solve(table.position()).moves)
    expect(page.locator("#tutor-farewell")).to_be_visible()
    table.button("New hand").tap()
    expect(page.locator("#elapsed")).to_be_visible()
    expect(page.locator("#ranking")).to_contain_text("Ranked")
    page.goto("/learn/")
    expect(page.locator("#lesson-title")).to_have_text("Going home")


def test_the_foundations_and_the_cells_are_outlined_when_they_are_first_named(window):
    table = window().open("/learn/")
    outlined = table.page.locator(".introduced")
    for piles in ("h", "", "abcd", ""):
        assert "".join(pile.get_attribute("data-pile") for pile in outlined.all()) == piles
        table.button("Skip").press("Enter")


def test_an_illegal_move_and_a_needless_one_are_told_why_and_move_nothing(window):
    table = window().open("/learn/")
    table.button("Skip").click()
    table.rest()
    start, message = table.position(), table.page.locator("#message")
    table.drag("JH", "3")
    expect(message).to_contain_text("does not go on the queen of diamonds")
    table.rest()
    table.drag("JH", "a")
    expect(message).to_contain_text("still needs a black queen")
    assert table.position() == start
    table.button("Hint").click()
    expect(table.page.locator(".hinted")).to_have_attribute("data-card", "JH")


def test_a_long_answer_comes_just_above_the_cards_and_does_not_move_them(window):
    table = window(None, PHONE, locale="de").open("/learn/")
    for _ in range(3):
        table.page.locator("#skip").press("Enter")
    table.rest()
    cards = table.box("#table")
    table.drag("JH", "a")
    expect(table.page.locator("#message")).to_contain_text("Das ist erlaubt")
    answer = table.box("#message")
    assert table.box("#table") == cards
    assert 0 <= cards["y"] - answer["y"] - answer["height"] < 20


def test_lessons_are_played_by_keys_read_out_and_resumed(window):
    table = window().open("/learn/")
    page = table.page
    for key in ["ArrowRight"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("queen of spades to", ignore_case=True)
    page.keyboard.type("4h5h")
    expect(table.button("Next lesson")).to_be_focused()
    page.reload()
    expect(page.locator("#lesson-title")).to_have_text("Building down")


def test_the_coach_asks_before_a_losing_move_and_restart_keeps_the_lesson(window, player):
    table = window(player).open(near_a_loss(player))
    expect(table.page.locator("#outlook")).to_have_text("Winnable")
    table.click("6S")
    expect(table.page.locator("#message")).to_contain_text(WARNING)
    assert table.position() == ONE_MOVE_FROM_STUCK
    gold = table.page.locator("#outcome-again").evaluate("e => getComputedStyle(e).backgroundColor")
    expect(table.button("Cancel")).to_have_css("background-color", gold)
    table.button("Play it anyway").click()
    expect(table.page.locator("#outlook")).to_have_text("Lost")
    table.button("Restart").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)
    expect(table.page.locator("#ranking")).to_contain_text("It is a lesson.")


def test_offline_the_coach_says_that_it_cannot_warn(window, player):
    table = window(player).open(near_a_loss(player))
    expect(table.page.locator("#outlook")).to_have_text("Winnable")
    table.page.context.set_offline(True)
    expect(table.page.locator("#message")).to_contain_text("the coach cannot warn you")
    table.click("6S")
    table.button("Play it anyway").click()
    expect(table.page.locator("#outlook")).to_have_text("Unknown")


def test_a_move_made_before_the_coach_has_answered_stands_with_a_way_back(window, player):
    table, delayed = window(player), []
    table.page.route("**/outlook/", lambda route: delayed.append(route), times=1)
    table.open(near_a_loss(player))
    while not delayed:
        table.page.wait_for_timeout(20)
    table.click("6S")
    table.expect_moves(1)
    delayed[0].continue_()
    table.button("Go back").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)


def test_how_to_play_shows_real_cards_and_leads_to_the_lessons(window):
    page = window().page
    page.goto("/how-to-play/")
    expect(page.locator(".picture:has(.card)")).to_have_count(6)
    page.get_by_role("link", name="Learn to play").click()
    expect(page.locator("#lesson-title")).to_have_text("Going home")
