"""Faults that players report in other solitaire games."""

import pytest
from playwright.sync_api import expect

from games.engine.shared.rules.dealing import deal
from tests.harness.browser import PHONE, PHONE_SIDEWAYS
from tests.harness.games import age, arrange, game_at
from tests.harness.lines import position_of
from tests.harness.positions import ONE_MOVE_FROM_STUCK
from tests.harness.waiting import eventually

LONGEST_COLUMN = "TD TC TH QD QC KC KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"
# Whether a tap at the middle of each element would reach it, and the least size among them.
READABLE = """(selector) => {
  const parts = [...document.querySelectorAll(selector)];
  const owner = (part) => part?.closest(".card, button");
  const reached = parts.every((part) => [0.15, 0.85].every((down) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return owner(document.elementFromPoint(x + width / 2, y + height * down)) === owner(part);
  }));
  const heights = parts.map((part) => part.getBoundingClientRect().height);
  return [parts.length, reached, Math.min(...heights)];
}"""


@pytest.mark.parametrize("screen", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
def test_a_19_card_column_fits_a_phone_with_the_whole_toolbar(window, player, screen):
    game = game_at(player, arrange(LONGEST_COLUMN, "KD", rest_in=2), time_limit_ms=600_000)
    table = window(player, screen).open(f"/games/{game['id']}/")
    size = screen["viewport"]
    for selector in ('[data-card="AH"]', "#moves"):
        box = table.box(selector)
        assert (
            box["y"] + box["height"] <= size["height"] and box["x"] + box["width"] <= size["width"]
        )
    count, reached, least = table.page.evaluate(READABLE, '[data-in="1"] .index > *')
    assert (count, reached, least >= 9) == (38, True, True)
    count, reached, least = table.page.evaluate(READABLE, ".toolbar button:not(.puzzle-only)")
    assert (count, reached, least >= 32) == (9, True, True)


def test_a_touch_drag_never_scrolls_zooms_selects_or_reloads(window, player):
    table = window(player, PHONE).open("/deal/1/")
    table.page.evaluate("window.marker = 1")
    table.touch_drag(table.grip("JD"), (30, 560))
    table.touch_drag((180, 480), (180, 60))
    table.touch("Start", (150, 300), (200, 300))
    table.touch("Move", (50, 300), (320, 300))
    table.touch("End")
    seen = table.page.evaluate(
        "[scrollX, scrollY, visualViewport.scale, String(getSelection()), window.marker]"
    )
    assert seen == [0, 0, 1, "", 1]


@pytest.mark.parametrize("upset", ["second finger", "cancel", "rotation"])
def test_an_upset_drag_strands_no_card(window, player, upset):
    table = window(player, PHONE).open("/deal/1/")
    start, away = table.grip("6S"), (180, 480)
    table.touch("Start", start)
    table.touch("Move", away)
    expect(table.page.locator(".held")).to_have_count(1)
    if upset == "second finger":
        table.touch("Start", away, table.grip("9C"))
        table.touch("Move", start, (300, 480))
    elif upset == "rotation":
        table.page.set_viewport_size(PHONE_SIDEWAYS["viewport"])
        expect(table.page.locator(".held")).to_have_count(0)
    table.touch("Cancel" if upset == "cancel" else "End")
    table.rest()
    assert table.position() == deal(1)
    assert table.box('[data-card="6S"]')["x"] == table.box('[data-card="6D"]')["x"]


def test_a_double_click_does_not_play_the_card_underneath(table):
    table.page.mouse.dblclick(*table.grip("6S"))
    table.click("9C")
    eventually(lambda: "9C" in table.state()["cells"])
    assert table.state()["cells"] == ["6S", "9C", None, None]


def test_twenty_quick_undos_and_redos_end_on_the_servers_state(table):
    for card in ("6S", "9C", "2H"):
        table.click(card)
    for key in "uuruuurrruurrrruuuru":
        table.page.keyboard.press(key)
    table.click("TC")
    state = eventually(lambda: "TC" in (state := table.state())["cells"] and state)
    table.expect_position(position_of(state))
    table.rest()
    assert table.box('[data-card="9C"]')["x"] == table.box('[data-card="2D"]')["x"]


def test_undo_gets_past_autoplay_and_the_cards_stay_back(window, player):
    position = arrange("2S AS 9H", "KD", rest_in=2)
    table = window(player).open(f"/games/{game_at(player, position)['id']}/")
    table.drag("9H", "a")
    expect(table.card("2S")).to_have_attribute("data-in", "h")
    table.button("Undo").click()
    table.rest()
    table.page.wait_for_timeout(400)
    assert table.position() == position == position_of(table.state())


def test_no_moves_left_appears_only_then_and_offers_a_way_on(window, player):
    table = window(player).open(f"/games/{game_at(player, ONE_MOVE_FROM_STUCK)['id']}/")
    offer = table.page.locator("#message")
    expect(offer).to_be_empty()
    table.click("6S")
    expect(offer).to_contain_text("No moves left.")
    expect(offer.get_by_role("button")).to_have_text(["Undo", "Restart", "Where did I go wrong?"])
    offer.get_by_role("button", name="Undo").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)
    expect(offer).to_be_empty()


def test_a_wrong_system_clock_a_sleep_and_a_reload_do_not_skew_the_time(window, owner, player):
    table = window(player)
    table.page.clock.set_system_time("1999-01-01")
    table.open(f"/games/{age(owner.new_game(), 300)['id']}/")

    def skew():
        parts = table.page.locator("#elapsed").inner_text().split(":")[::-1]
        shown = sum(int(part) * 60**place for place, part in enumerate(parts))
        return abs(shown - table.state()["elapsed_ms"] / 1000)

    assert skew() < 3
    table.page.clock.set_system_time("2050-01-01")
    table.page.wait_for_timeout(1100)
    assert skew() < 3
    # Waking from sleep: the page's own timers have jumped an hour, and its socket is dead.
    table.page.clock.fast_forward("01:00:00")
    table.page.evaluate("['offline', 'online'].forEach((name) => dispatchEvent(new Event(name)))")
    eventually(lambda: skew() < 3)
    table.page.reload()
    table.wait_for_cards()
    assert skew() < 3
    assert 300_000 < table.state()["elapsed_ms"] < 340_000


def test_a_hand_replaced_by_a_slip_can_be_taken_back(table):
    table.click("6S")
    position, game = table.position(), table.game_id
    table.button("Hard").dblclick()
    table.button("Take back").click()
    table.expect_position(position)
    table.expect_moves(1)
    assert table.game_id == game
