"""The main things that players come to do, from start to end."""

import re

from playwright.sync_api import expect

from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.browser import PHONE
from tests.harness.games import empty_boards, ranked_win
from tests.harness.lines import position_of, winning_line

PASSWORD = "eight of spades"


def sign_up(page):
    name = random_slug()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url(lambda url: "signup" not in url)
    return name


def test_sign_up_win_a_ranked_game_and_find_it_on_the_leaderboard(window):
    empty_boards()
    table, onlooker = window(), window().page
    onlooker.goto("/leaderboards/")
    page = table.page
    page.goto("/accounts/signup/")
    name = sign_up(page)
    table.button("Easy").click()
    table.wait_for_cards()
    expect(page.locator("#ranking")).to_have_text("Ranked, until you take a hint")
    table.play(winning_line(table.state()))
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(page.locator("#outcome")).to_contain_text("A personal best: you are number 1 on Easy.")
    expect(page.locator("#outcome-review")).to_contain_text("par")
    expect(onlooker.get_by_role("cell", name=name)).to_be_visible()
    page.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(page.locator("tr.you")).to_contain_text(name)


def test_a_move_appears_on_a_second_device_and_play_goes_on_there(table, window, player):
    table.click("6S")
    phone = window(player, PHONE).open("/")
    table.click("9C")
    phone.expect_moves(2)
    phone.button("Undo").tap()
    table.expect_moves(1)
    table.expect_position(position_of(table.state()))
    phone.button("Easy").tap()
    phone.expect_moves(0)
    table.expect_position(position_of(phone.state()))


def test_a_visitor_plays_a_linked_deal_at_once_and_keeps_it_on_signing_up(window):
    before = Player.objects.count()
    table = window().open("/deal/1/")
    assert Player.objects.count() == before
    table.click("6S")
    table.click("9C")
    expect(table.page).to_have_url(re.compile("/games/"))
    table.rest()
    position, game = table.position(), table.game_id
    assert position.cells[:2] == ("6S", "9C")
    table.page.get_by_role("link", name="Sign up").click()
    sign_up(table.page)
    table.expect_position(position)
    assert table.game_id == game


def test_signing_out_elsewhere_is_said_at_the_table(table):
    other = table.page.context.new_page()
    other.goto("/accounts/")
    other.get_by_role("button", name="Sign out").click()
    expect(table.page.locator("#message")).to_contain_text("You are signed out.")


def test_a_replay_steps_scrubs_plays_and_leads_to_practice(window, owner):
    won = ranked_win(owner, seconds=10)
    frames = owner.get(f"games/{won['id']}/replay/")["frames"]
    table = window().open(f"/games/{won['id']}/")
    table.button("Next").click()
    table.expect_position(position_of(frames[1]))
    table.button("Play").click()
    table.expect_position(position_of(won))
    table.page.get_by_role("slider").fill("12")
    table.expect_position(position_of(frames[12]))
    table.button("Practise from here").click()
    expect(table.page.locator("#ranking")).to_contain_text("middle of a game")
    table.expect_position(position_of(frames[12]))


def test_a_pasted_solution_is_watched_or_its_fault_named(window):
    table = window()
    page = table.page
    page.goto("/replay/")
    page.get_by_label("Deal number").fill("#1")
    page.get_by_label("Moves, in standard").fill("3A 32\n1a")
    table.button("Watch it").click()
    expect(page.get_by_role("alert").first).to_contain_text("Move 3, “1a”, is illegal")
    expect(table.button("Edit the line")).to_be_visible()
    table.open("/replay/?deal=1&moves=3a+32+7b")
    table.button("End").click()
    assert table.position().cells[:2] == ("2H", "8C")
    table.button("More").click()
    table.button("Edit the line").click()
    page.get_by_label("Moves, in standard").fill("3a")
    table.button("Watch it").click()
    expect(page.locator("#summary")).to_contain_text("1 move")
    page.reload()
    expect(page.locator("#summary")).to_contain_text("1 move")


def test_a_shared_link_shows_the_game_until_it_is_revoked(table, window):
    table.button("Menu").click()
    table.button("Share a link to watch").click()
    expect(table.page.get_by_label("Share link")).to_have_value(re.compile("/watch/"))
    watcher = window(screen=PHONE).open(table.page.get_by_label("Share link").input_value())
    table.button("Close").click()
    table.click("6S")
    watcher.expect_position(table.position())
    table.button("Menu").click()
    table.button("Revoke").click()
    expect(watcher.page.locator("main")).to_contain_text("stopped sharing")
    expect(watcher.page.locator("#elapsed, #deal-title, [data-card]")).to_have_count(0)
    assert "Watching" not in watcher.page.title()


def test_the_daily_deal_is_played_from_its_page(window, player):
    table = window(player)
    table.page.goto("/daily/")
    table.button("Play today’s deal").click()
    table.wait_for_cards()
    expect(table.page.locator("#deal-link")).to_have_text("Daily deal")
    expect(table.button("Pause")).to_be_disabled()
    table.button("Hint").click()
    table.button("Cancel").click()
    assert table.state()["ranked"]
    table.button("Menu").click()
    table.button("Share a link to watch").click()
    expect(table.page.locator("#share-warning")).to_be_visible()
    table.button("Give up").click()
    expect(table.page.locator("#message")).to_contain_text("ends your one try")
    table.page.locator("#message").get_by_role("button", name="Give up").click()
    expect(table.page.locator("#deal-link")).to_have_text(re.compile(r"Deal \d+"))
    expect(table.button("Practise it")).to_be_visible()
    table.page.goto("/daily/")
    expect(table.page.locator(".calendar .tried")).to_have_count(1)
