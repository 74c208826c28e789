"""Input on other keyboards, and input that follows other input."""

import time

import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE

# What each key sends: its character, its place, and any modifier.
RUSSIAN = {"1": "1 Digit1", "a": "ф KeyA", "undo": "я KeyZ ctrlKey"}
GREEK = {"1": "1 Digit1", "a": "\N{GREEK SMALL LETTER ALPHA} KeyA", "undo": "ζ KeyZ ctrlKey"}
AZERTY = {"1": "& Digit1", "a": "a KeyQ", "undo": "z KeyW ctrlKey"}
CZECH = {"1": "+ Digit1", "a": "a KeyA", "undo": "z KeyY ctrlKey"}


def strike(table, description):
    key, code, *modifiers = description.split()
    event = {"key": key, "code": code} | dict.fromkeys(modifiers, True)
    table.page.locator("body").dispatch_event("keydown", event)


@pytest.mark.parametrize("layout", [RUSSIAN, GREEK, AZERTY, CZECH])
def test_moves_and_undo_are_typed_on_any_layout(table, layout):
    strike(table, layout["1"])
    strike(table, layout["a"])
    expect(table.card("6S")).to_have_attribute("data-in", "a")
    strike(table, layout["undo"])
    expect(table.card("6S")).to_have_attribute("data-in", "1")


def test_a_sign_that_is_shifted_over_a_digit_keeps_its_meaning(table):
    strike(table, "? Digit7 shiftKey")
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: table.drag("9C", "b"),
        lambda table: table.pull("9C", 0, 1, seconds=0.5),
        lambda table: table.button("Undo").click(),
    ],
    ids=["a drag", "a drag that is put back", "undo"],
)
def test_a_half_typed_move_is_dropped_by_other_play(table, interrupt):
    table.page.keyboard.type("8d1")
    table.rest()
    interrupt(table)
    table.page.keyboard.type("3a")
    expect(table.card("2H")).to_have_attribute("data-in", "a")


def test_the_cursor_leaves_a_cell_that_the_next_game_lacks(window, player, owner):
    table = window(player).open(f"/games/{owner.new_game(deal=1)['id']}/")
    table.button("free cell d, empty").focus()
    owner.new_game(difficulty="2cells", replaces=table.game_id)
    expect(table.page.locator('[data-pile="d"]')).to_be_hidden()
    expect(table.page.locator('[data-in="4"]:focus')).to_be_visible()


def test_a_tap_just_after_a_flick_is_taken(window, player):
    table = window(player, PHONE).open("/deal/1/")
    (x, y), (to_x, to_y) = table.grip("6S"), table.landing("a")
    undo = table.box("#undo")
    touches = table.page.context.new_cdp_session(table.page)
    # The browser takes a finger's speed from these times.
    began = time.time()
    for step, phase in enumerate(["Start", *["Move"] * 6, "End"]):
        finger = {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
        touches.send(
            "Input.dispatchTouchEvent",
            {
                "type": f"touch{phase}",
                "touchPoints": [] if phase == "End" else [finger],
                "timestamp": began + step * 0.008,
            },
        )
    table.expect_moves(1)
    table.page.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
    table.expect_moves(0)
