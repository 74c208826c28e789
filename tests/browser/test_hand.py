"""The options for holding and playing the table, and where the keyboard's focus goes."""

from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.harness.games import arrange, game_at
from tests.harness.waiting import eventually

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}


def switch_on(table, *names):
    table.open_settings()
    for name in names:
        table.page.get_by_role("switch", name=name).check()
    table.button("Close").click()
    table.rest()


def lit(table):
    return sorted(
        table.page.locator(".found").evaluate_all("(all) => all.map((c) => c.dataset.card)")
    )


def test_a_phone_puts_the_cards_in_reach_for_either_hand(window, player):
    table = window(player, TALL_PHONE, reduced_motion="reduce").open("/deal/1/")
    page = table.page
    levels, cell, last = map(table.box, ("#levels", '[data-pile="b"]', "#card-6S"))
    assert cell["y"] - levels["y"] - levels["height"] > 44
    assert last["y"] + last["height"] > 0.7 * 844
    assert last["y"] - table.box("#card-6D")["y"] >= 44

    table.touch("Start", table.grip("6S"))
    expect(page.locator(".found")).to_have_count(4)
    table.touch("End")
    assert (lit(table), table.position().cells[0]) == (["6C", "6D", "6H", "6S"], None)

    switch_on(table, "Cells and foundations below", "Left-handed")
    cell, home = table.box('[data-pile="a"]'), table.box('[data-pile="h"]')
    assert home["x"] < 195 < cell["x"] and cell["y"] == home["y"] > 0.75 * 844
    table.touch_drag(table.grip("6S"), table.landing("b"))
    table.expect_moves(1)
    assert table.position().cells == (None, "6S", None, None)
    table.card("6D").focus()
    page.keyboard.press("ArrowDown")
    expect(table.button("clubs foundation, empty")).to_be_focused()


def test_a_card_is_clicked_and_then_its_place(window, player):
    game = game_at(player, arrange("KD 9S 8H 7S", "TH", "KC 5D", rest_in=4))
    table = window(player, reduced_motion="reduce").open(f"/games/{game['id']}/")
    mouse, selected = table.page.mouse, table.page.locator(".selected")
    switch_on(table, "Click a card, then its place")
    # The end of a run stands for as much of it as the place takes.
    table.click("7S")
    expect(selected).to_have_count(1)
    table.click("TH")
    assert table.position().columns[1] == ("TH", "9S", "8H", "7S")
    table.click("5D")
    mouse.click(*table.landing("c"))
    mouse.dblclick(*table.grip("KC"))
    assert table.position().cells == ("KC", None, "5D", None)
    table.click("KD")
    table.page.keyboard.press("u")
    table.expect_moves(2)
    expect(selected).to_have_count(0)

    mouse.click(*table.grip("KD"), button="right")
    assert lit(table) == ["KC", "KD", "KH", "KS"]
    mouse.click(*table.landing("h"), button="right")
    assert lit(table) == sorted(
        "A23456789TJQK"[height] + suit for suit, height in table.cards()["foundations"].items()
    )


def test_keys_deal_and_the_focus_is_never_dropped(table):
    page, keys = table.page, table.page.keyboard
    on_a_card, deal = page.locator(".card:focus"), page.locator("#deal-link")
    keys.type("+")
    expect(deal).to_have_text("Deal 2")
    keys.type("1a")
    table.button("Undo").press("Enter")
    expect(page.locator(".actions")).to_be_focused()
    keys.type("rp")
    table.button("Resume game").press("Enter")
    expect(on_a_card).to_have_count(1)
    keys.type("p")
    expect(table.button("Resume game")).to_be_focused()
    keys.type("p")
    expect(on_a_card).to_have_count(1)

    keys.press("F2")
    table.button("Take back").press("Enter")
    expect(deal).to_have_text("Deal 2")
    expect(on_a_card).to_have_count(1)

    keys.type("m")
    table.button("Give up").press("Enter")
    expect(table.button("Cancel")).to_be_focused()
    keys.press("Escape")
    expect(page.locator("#message")).to_be_empty()
    expect(on_a_card).to_have_count(1)
    assert table.state()["status"] == "playing"


def test_sound_that_the_browser_suspended_resumes_at_the_next_gesture(table):
    page = table.page
    page.evaluate("""() => {
      window.AudioContext = class extends AudioContext {
        constructor() { window.audio = super(); }
      };
    }""")
    switch_on(table, "Sound")
    table.click("6S")
    eventually(lambda: page.evaluate("audio.state") == "running")
    page.evaluate("audio.suspend()")
    table.click("9C")
    eventually(lambda: page.evaluate("audio.state") == "running")
