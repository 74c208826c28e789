"""Input on a slow or broken network, and drags."""

import pytest
from playwright.sync_api import expect

from games.engine.shared.rules.dealing import deal
from tests.harness.browser import TablePage, launch
from tests.harness.games import arrange, game_at
from tests.harness.lines import position_of
from tests.harness.network import Network
from tests.harness.waiting import eventually


@pytest.fixture
def network(server):
    with Network(server.port) as network:
        yield network


@pytest.fixture
def remote(window, player, network):
    table = window(player, on=network).open("/deal/1/")
    table.click("6S")
    table.button("Undo").click()
    table.expect_position(deal(1))
    eventually(lambda: table.state()["version"] == 2)
    table.rest()
    return table


def test_cards_answer_before_the_server_does_and_quick_clicks_all_land(remote, network):
    network.silent = True
    for card in ("6S", "9C", "2H", "8C", "6H"):
        remote.click(card)
    shown = remote.position()
    network.silent, network.round_trip_ms = False, 400
    network.cut()
    state = eventually(lambda: (state := remote.state())["moves"] == 4 and state)
    assert state["cells"][:3] == ["6S", "9C", "2H"]
    assert state["moves"] == 4 and state["columns"][3][-1] == "6H"
    assert shown == position_of(state)
    remote.expect_position(shown)


def test_a_player_is_told_while_the_solver_gets_ready_and_plays_on(table):
    page = table.page
    page.route("**/api/v1/solver/", lambda route: route.fulfill(json={"loading": True}))

    def hold_back_hints(browser):
        server = browser.connect_to_server()
        browser.on_message(lambda text: '"hint"' in text or server.send(text))

    page.route_web_socket("**/ws/games/**", hold_back_hints)
    table.open("/deal/1/").button("Hint").click()

    expect(page.get_by_text("The solver is getting ready")).to_be_visible()
    table.click("6S")
    assert table.position().cells[0] == "6S"


def test_offline_is_said_and_moves_made_meanwhile_are_sent_again(remote, network):
    network.fail()
    expect(remote.page.locator("#waiting")).to_be_visible()
    remote.click("6S")
    remote.drag("9C", "d")
    network.mend()
    expect(remote.page.locator("#waiting")).to_be_hidden()
    eventually(lambda: remote.state()["cells"] == ["6S", None, None, "9C"])


def test_undo_needs_no_round_trip_for_a_position_already_seen(remote, network):
    network.silent = True
    remote.button("Redo").click()
    assert remote.position().cells[0] == "6S"
    remote.button("Undo").click()
    assert remote.position() == deal(1)


@pytest.mark.parametrize("undo_by", ["button", "key"])
def test_clicks_with_an_undo_between_are_no_double_click(window, player, undo_by):
    table = window(player, reduced_motion="reduce").open("/deal/1/")
    table.drag("9C", "d")
    eventually(lambda: table.state()["version"] == 1)
    table.rest()
    page, spot, button = table.page, table.grip("6S"), table.box("#undo")
    page.mouse.click(*spot)
    if undo_by == "key":
        page.keyboard.press("u")
    else:
        page.mouse.click(button["x"] + 10, button["y"] + 10)
    table.expect_moves(1)
    expect(table.card("6S")).to_have_attribute("data-in", "1")
    page.mouse.click(*spot)
    state = eventually(lambda: (state := table.state())["version"] == 4 and state)
    assert state["cells"] == ["6S", None, None, "9C"]


def test_a_refused_drop_slides_back_and_says_why(window, player):
    position = arrange(
        "9S 8H 7S 6H", "TD", *["KC", "KD", "KH", "KS", "QC", "QD"], cells="2C 2D", rest_in=8
    )
    table = window(player).open(f"/games/{game_at(player, position)['id']}/")
    table.drag("9S", "2")
    expect(table.page.locator("#message")).to_have_text("Only 3 cards can move: free a cell.")
    table.expect_position(position)


def test_legal_piles_show_and_a_drop_takes_the_legal_one_it_overlaps_most(window, player):
    position = arrange("7H", "8S", "KD", "8C", rest_in=3)
    table = window(player).open(f"/games/{game_at(player, position)['id']}/")
    mouse = table.page.mouse
    (illegal, y), (legal, _) = table.landing("3"), table.landing("4")
    mouse.move(*table.grip("7H"))
    mouse.down()
    mouse.move(illegal + (legal - illegal) * 0.35, y, steps=3)
    expect(table.page.locator(".takes")).to_have_count(10)
    expect(table.page.locator(".nearest")).to_have_attribute("data-card", "8C")
    mouse.up()
    expect(table.card("7H")).to_have_attribute("data-in", "4")


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_moves_are_animated_unless_the_player_asks_otherwise(window, player, motion, animated):
    table = window(player, reduced_motion=motion).open("/deal/1/")
    moving = table.card("6S").evaluate("card => (card.click(), card.getAnimations().length > 0)")
    assert (moving, table.position().cells[0]) == (animated, "6S")


def test_it_can_be_installed_to_a_home_screen(playwright, server):
    # The headless shell installs nothing, and so finds no fault with any page.
    with launch(playwright) as whole:
        table = TablePage(whole.new_page(base_url=server.url, service_workers="block"))
        devtools = table.open("/deal/1/").page.context.new_cdp_session(table.page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_a_typed_undo_follows_the_moves_typed_before_it(remote, network):
    network.round_trip_ms = 400
    remote.page.keyboard.type("2b3cu")
    state = eventually(lambda: (state := remote.state())["version"] == 5 and state)
    assert state["cells"] == [None, "9C", None, None]


def test_no_button_shows_before_its_script_can_answer(window, network):
    network.round_trip_ms = 400
    table = window(on=network)
    table.page.goto("/", wait_until="commit")
    table.page.locator(".start").get_by_role("button", name="Easy").click()
    table.wait_for_cards()
    assert table.state()["difficulty"] == "easy"
