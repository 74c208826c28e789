"""Pages that stay true while they are open."""

from datetime import timedelta
from unittest.mock import patch

from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from games.scores.daily.days import start_of
from games.scores.models import DailyDeal
from tests.harness.accounts import make_player
from tests.harness.games import empty_boards, ranked_win


def test_the_daily_page_turns_with_the_day(window, server):
    today = timezone.localdate()
    yesterday, page = today - timedelta(days=1), window().page
    # The first reading is from just before midnight. The server gives the rest.
    with patch("django.utils.timezone.now", lambda: start_of(today) - timedelta(seconds=0.5)):
        late = Client(SERVER_NAME="127.0.0.1").get("/daily/").text
    assert f"{yesterday:%A} {yesterday.day} " in late
    page.route(
        "**/daily/", lambda route: route.fulfill(body=late, content_type="text/html"), times=1
    )
    page.goto("/daily/")
    expect(page.locator("#day h2")).to_contain_text(f"{today:%A} {today.day} ")
    expect(page.locator("[aria-current=date]")).to_have_text(str(today.day))
    DailyDeal.objects.filter(day=yesterday).delete()


def test_a_board_keeps_focus_as_it_changes_and_dates_are_the_viewers(window, device, player, owner):
    empty_boards()
    ranked_win(owner, seconds=90)
    page = window(player, timezone_id="America/Los_Angeles").page
    page.goto("/leaderboards/easy/")
    link = page.locator("#ranking").get_by_role("link", name=player.name)
    link.focus()
    ranked_win(device(make_player()), seconds=30)
    expect(page.locator("#ranking tbody tr")).to_have_count(2)
    expect(link).to_be_focused()

    player.games.update(started_at="2026-03-02T03:00Z")
    page.goto("/games/")
    expect(page.locator("#history time").last).to_have_text("Mar 1, 2026")


def test_a_shared_replay_goes_when_its_link_is_revoked(window, owner):
    game = owner.send(owner.new_game(), "resign")["game"]["id"]
    page = window().open(f"/watch/{owner.share(game)}/").page
    owner.request("DELETE", f"games/{game}/share/")
    expect(page.locator("main")).to_contain_text("stopped sharing")


def test_the_manifest_is_fetched_with_cookies_as_a_proxys_sign_in_needs(window, player):
    page = window(player).page
    page.goto("/how-to-play/")
    tools, sent = page.context.new_cdp_session(page), []
    tools.on("Network.requestWillBeSentExtraInfo", lambda request: sent.append(request["headers"]))
    tools.send("Network.enable")
    tools.send("Page.getAppManifest")
    (headers,) = [each for each in sent if each.get("Sec-Fetch-Dest") == "manifest"]
    assert "sessionid" in headers.get("Cookie", "")
