"""Play with no network, and what becomes of it."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.engine.shared.rules.dealing import deal
from games.play.models import GameRecord
from tests.harness.accounts import PASSWORD, make_member
from tests.harness.browser import PHONE, TablePage
from tests.harness.games import age
from tests.harness.lines import position_of, winning_line
from tests.harness.network import Network
from tests.harness.waiting import eventually

KEPT = """() => new Promise((resolve) => {
  indexedDB.open("freecell").onsuccess = ({ target }) => {
    const keys = target.result.transaction("freecell").objectStore("freecell").getAllKeys();
    keys.onsuccess = () => resolve(keys.result);
  };
})"""


@pytest.fixture
def network(server):
    with Network(server.port) as network:
        yield network


@pytest.fixture
def visit(window, network):
    """Opens a page, and waits until the site is ready to open offline."""

    def open_table(player, path, **options):
        table = window(
            player, on=network, service_workers="allow", reduced_motion="reduce", **options
        )
        table.page.goto(path)
        eventually(lambda: table.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        eventually(lambda: "hands" in table.page.evaluate(KEPT))
        return table

    return open_table


def mark(table):
    return table.page.locator("#waiting")


def test_a_ranked_game_is_won_through_a_cut_and_a_reload_with_the_gap_charged(
    request, visit, network, owner, player
):
    state = age(owner.new_game(difficulty="easy"), 30)
    table, line = visit(player, f"/games/{state['id']}/"), winning_line(state)
    table.wait_for_cards()
    table.press(line[:5])
    eventually(lambda: owner.get(f"games/{state['id']}/")["moves"] == 5)
    network.fail()
    cut_at = time.monotonic()
    table.press(line[5:10])
    for name in ("Undo", "Pause", "Resume game", "Redo"):
        table.button(name).click()
    expect(mark(table)).to_have_text("Offline, 9 moves waiting")
    position = table.position()

    table.page.reload()
    table.expect_position(position)
    expect(table.page.locator("#ranking")).to_contain_text("Ranked")
    table.page.wait_for_timeout(1000 * request.config.getoption("--cut-seconds"))
    table.press(line[10:])
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    gap = time.monotonic() - cut_at
    network.mend()

    expect(table.page.locator("#outcome-placing")).to_contain_text("A personal best")
    expect(mark(table)).to_be_hidden()
    result = player.results.get(standing="listed")
    assert (result.moves, result.game.pauses) == (len(line), 1)
    assert result.elapsed_ms >= (30 + gap) * 1000


def test_a_cold_start_offline_deals_three_games_that_return(visit, network, player):
    first = visit(player, "/", screen=PHONE)
    network.fail()
    table = TablePage(first.page.context.new_page())
    first.page.close()
    page = table.page
    page.goto("/leaderboards/")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Play").click()

    page.locator(".start").get_by_role("button", name="Hard").click()
    table.wait_for_cards()
    expect(page.locator("#ranking")).to_have_text("Practice. It was dealt offline.")
    number = int(page.locator("#deal-link").inner_text().split()[-1])
    table.press(winning_line({"autoplay": True} | table.cards()))
    table.button("New hand").click()
    table.expect_moves(0)
    table.button("Hint").click()
    expect(page.locator("#message")).to_contain_text("unchecked")
    page.locator(".hinted").evaluate("card => card.click()")
    table.button("Restart").click()
    table.button("Take back").click()
    table.expect_moves(1)
    table.open("/deal/1/").click("6S")
    table.open_settings()
    page.get_by_label("Hide the clock").check()
    table.open("/").expect_moves(1)
    assert table.position().cells[0] == "6S"

    page.goto("about:blank")
    network.mend()
    page.goto("/games/")
    expect(page.get_by_role("link", name=f"Deal {number}", exact=True)).to_be_visible()
    played = player.games.exclude(moved_at=None).order_by("started_at")
    assert [(game.status, game.moves > 0) for game in played] == [
        ("won", True),
        *[("paused", True)] * 2,
    ]
    assert [game.level for game in played[:2]] == ["hard", "hard"]
    player.refresh_from_db()
    assert player.preferences.hide_clock


def test_settings_open_offline_and_are_sent_later(visit, network, player):
    page = visit(player, "/").page
    network.fail()
    page.goto("/settings/")
    page.get_by_role("switch", name="Four-colour suits").check()
    eventually(lambda: "changed-preferences" in page.evaluate(KEPT))
    network.mend()
    page.reload()
    expect(page.get_by_role("switch", name="Four-colour suits")).to_be_checked()
    eventually(lambda: page.request.get("/api/v1/me/").json()["preferences"]["four_colours"])


def test_a_fork_is_told_of_until_dismissed_and_is_played_on_from_my_games(
    window, network, owner, player
):
    state = owner.new_game()
    table = window(player, on=network).open(f"/games/{state['id']}/")
    notice = table.page.locator("#message")
    network.fail()
    table.click("6S")
    table.click("9C")
    with owner.sit(state) as other:
        standing = other.do("move", card="2H")
    network.mend()
    table.expect_position(position_of(standing))
    table.click("6S")
    table.page.reload()
    expect(notice).to_contain_text("kept as a practice game")
    notice.get_by_role("button", name="My games").click()
    table.page.get_by_role("row", name="played offline").get_by_role("link").first.click()
    table.expect_moves(2)
    assert table.position().cells[:2] == ("6S", "9C")
    expect(notice).to_be_empty()


def test_a_proxy_that_wants_its_own_sign_in_is_not_taken_for_a_cut(window, network, owner, player):
    table = window(player, on=network).open(f"/games/{owner.new_game()['id']}/")
    table.page.route(
        "**/api/**", lambda route: route.fulfill(status=302, headers={"Location": "/sign-in"})
    )
    table.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    network.cut()
    table.click("6S")
    expect(table.page.locator("#message")).to_contain_text("Reload the page to reconnect.")


def test_a_tab_from_before_another_sign_in_signs_out(window):
    member = make_member()
    page = window(member).page
    page.goto("/accounts/")
    page.context.clear_cookies(name="sessionid")
    other = page.context.new_page()
    other.goto("/accounts/login/")
    other.fill("[name=login]", member.username)
    other.fill("[name=password]", PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    expect(other).not_to_have_url(re.compile("login"))
    page.get_by_role("button", name="Sign out").click()
    expect(page).not_to_have_url(re.compile("/accounts/$"))
    assert page.request.get("/api/v1/games/current/").status == 403


def test_signing_out_sends_what_waits_or_warns_and_leaves_nothing(window, network, owner, player):
    table = window(player, on=network).open(f"/games/{owner.new_game()['id']}/")
    game, account = table.game_id, table.page.context.new_page()
    account.goto("/accounts/")
    network.fail()
    table.click("6S")
    assert table.position() != deal(1)
    table.page.close()
    with account.expect_event("dialog") as warning:
        account.once("dialog", lambda dialog: dialog.dismiss())
        account.get_by_role("button", name="Sign out").click()
    assert "not reached the server" in warning.value.message
    network.mend()
    account.get_by_role("button", name="Sign out").click()
    expect(account).not_to_have_url(re.compile("/accounts/$"))
    assert GameRecord.objects.get(pk=game).moves == 1
    assert not [key for key in account.evaluate(KEPT) if ":" in key]
    account.goto(f"/games/{game}/")
    expect(account.get_by_role("main").get_by_role("link", name="Sign in")).to_be_visible()
