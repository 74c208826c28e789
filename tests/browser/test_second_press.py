"""Double clicks and reloads, on a phone far from the server."""

import re

from playwright.sync_api import expect

from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD
from tests.harness.browser import PHONE
from tests.harness.network import Network


def press_twice(page, name):
    """The second press comes while the first is on its way."""
    page.get_by_role("button", name=name).first.evaluate(
        "(button) => [0, 60].forEach((delay) => setTimeout(() => button.click(), delay))"
    )


def test_a_hurried_newcomer_does_everything_once(window, server):
    name, before = random_slug(), Player.objects.count()
    with Network(server.port, round_trip_ms=80) as network:
        page = window(screen=PHONE, on=network).page
        page.goto("/races/")
        press_twice(page, "Easy")
        page.wait_for_url(re.compile(r"/races/\w+/"))
        page.goto("/accounts/signup/?next=/accounts/tokens/")
        for field, text in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
            page.fill(f"[name={field}]", text)
        press_twice(page, "Sign up")
        page.get_by_label("What is it for?").fill("bot")
        press_twice(page, "Make a token")
        secret = page.locator("#secret").input_value()
        page.reload()
        expect(page.locator("#secret")).to_have_value(secret)
        player = Player.objects.named(name)
        assert (player.racing.count(), player.tokens.count()) == (1, 1)
        assert Player.objects.count() == before + 1
        page.goto("/accounts/delete/")
        page.get_by_label("Password").fill(PASSWORD)
        press_twice(page, "Delete everything")
        expect(page.get_by_text("Your account and games are deleted.")).to_be_visible()
        assert Player.objects.count() == before


def test_a_double_click_deals_one_hand_and_two_clicks_deal_two(table, player):
    easy, games = table.page.locator("button[data-level=easy]:visible").first, player.games
    for click in (easy.click, easy.click, lambda: easy.dblclick(delay=100)):
        before = games.count()
        with table.page.expect_response("**/api/v1/games/"):
            click()
        table.page.wait_for_timeout(300)
        assert games.count() == before + 1
