from playwright.sync_api import expect

from tests.harness.browser import PHONE
from tests.scores.test_recent import chosen, hands
from tests.scores.test_record import played


def test_a_chart_of_one_day_shows_its_date_once(window, player):
    played(player, *hands(1, 90), *hands(1, 90, level="normal"), *hands(1, 90, level="hard"))
    played(player, *[chosen(100 + place, seconds=300 - 4 * place) for place in range(40)])
    by_number = player.games.filter(opened_as="chosen")
    by_number.update(moved_at="2026-03-04T12:00Z")
    page = window(player, PHONE).page
    page.goto("/statistics/?level=numbered")
    dates = page.locator(".chart").first.locator("time")
    expect(dates).to_have_count(1)
    by_number.filter(deal_id=100).update(moved_at="2026-03-01T12:00Z")
    page.reload()
    expect(dates).to_have_count(2)
