"""An announcement, on the table and on other pages."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.players.models import Announcement
from tests.harness.lines import any_move
from tests.harness.waiting import eventually

TEXT = "Club night is on <b>Friday</b>."


@pytest.fixture
def announcement(server):
    made = Announcement.objects.create(text=TEXT, ends_at=timezone.now() + timedelta(days=90))
    yield made
    made.delete()


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_dismissed_offline_it_goes_from_every_device(window, player, announcement):
    table, other = window(player).open("/deal/1/").page, window(player).page
    other.goto("/statistics/")
    expect(other.locator("#kept-notices")).to_contain_text(TEXT)
    expect(table.locator("#message")).to_contain_text(TEXT)
    table.context.set_offline(True)
    table.get_by_role("button", name="Dismiss").click()
    expect(table.locator("#message")).not_to_contain_text(TEXT)
    table.context.set_offline(False)
    eventually(announcement.dismissed_by.exists)
    come_back_to(other)
    expect(other.locator("#kept-notices")).to_be_empty()


def test_it_waits_behind_take_back(window, player, owner, announcement):
    game = owner.new_game(difficulty="easy")
    owner.send(game, "move", **any_move(game))
    page = window(player).open(f"/games/{game['id']}/").page
    expect(page.locator("#message")).to_contain_text(TEXT)
    page.locator('#levels [data-level="hard"]').click()
    expect(page.get_by_role("button", name="Take back")).to_be_visible()
    come_back_to(page)
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#message")).to_contain_text(TEXT)


def test_a_visitor_dismisses_it_and_an_open_page_sees_it_end(window, announcement):
    page = window().page
    page.goto("/")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#message")).to_be_empty()
    page.goto("/how-to-play/")
    brief = Announcement.objects.create(text="Brief", ends_at=timezone.now() + timedelta(seconds=6))
    page.wait_for_load_state("networkidle")
    come_back_to(page)
    expect(page.locator("#kept-notices span")).to_have_text(["Brief"])
    expect(page.locator("#kept-notices")).to_be_empty()
    brief.delete()
