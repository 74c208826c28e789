"""A flick, Shift-click and Shift+Enter, which send a card to a free cell."""

import time

import pytest
from playwright.sync_api import expect

from tests.harness.browser import DESKTOP, PHONE
from tests.harness.games import arrange, game_at

# A click would put the seven on the eight beside it.
COLUMNS = ("KC QC JC TC 9C 7H", "8S", "KS QS JS TS 9S 8H 7S", "KD")


@pytest.fixture
def seated(window, player):
    def sit(cells="2C", screen=DESKTOP):
        game = game_at(player, arrange(*COLUMNS, cells=cells, rest_in=8))
        return window(player, screen, reduced_motion="reduce").open(f"/games/{game['id']}/")

    return sit


def shift_click(table, card):
    table.page.keyboard.down("Shift")
    table.click(card)
    table.page.keyboard.up("Shift")


def test_each_way_takes_the_first_free_cell_until_none_is_free(seated):
    table = seated()
    table.pull("7H", 0.3, 1)
    shift_click(table, "7S")
    table.card("KD").press("Shift+Enter")
    table.expect_moves(3)
    assert table.position().cells == ("2C", "7H", "7S", "KD")
    shift_click(table, "8S")
    expect(table.page.locator("#message")).to_have_text("No cell is free.")
    table.expect_moves(3)


def test_a_finger_flicks_too(seated):
    table = seated(screen=PHONE)
    devtools, began = table.page.context.new_cdp_session(table.page), time.time()
    x, y = table.grip("7H")
    for phase, up in (("Start", 0), ("Move", 30), ("Move", 70), ("End", 70)):
        fingers = [{"x": x, "y": y - up}] * (phase != "End")
        event = {"type": f"touch{phase}", "touchPoints": fingers, "timestamp": began + up / 1000}
        devtools.send("Input.dispatchTouchEvent", event)
    expect(table.card("7H")).to_have_attribute("data-in", "b")


def test_a_run_and_a_card_in_a_cell_are_told_why_they_stay(seated):
    table = seated()
    for card, why in (("8H", "holds only one card"), ("2C", "is already there")):
        shift_click(table, card)
        expect(table.page.locator("#message")).to_contain_text(why)
    table.expect_moves(0)


def test_ordinary_drags_are_not_taken_for_flicks(seated):
    table = seated(cells="")
    table.pull("7H", 0, 1, seconds=0.5)
    table.pull("7H", 0, -1)
    table.pull("7S", 1.05, 2.15)
    table.expect_moves(0)
    table.pull("7H", 0.8, 1.8)
    expect(table.card("7H")).to_have_attribute("data-in", "2")
    table.drag("7S", "c")
    expect(table.card("7S")).to_have_attribute("data-in", "c")
