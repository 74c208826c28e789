from playwright.sync_api import expect

from games.races.models import Race
from tests.harness.browser import PHONE
from tests.harness.games import empty_boards
from tests.races.test_races import run


def test_an_open_home_page_follows_a_room_as_it_is_listed(window, player):
    Race.objects.update(listed=False)
    empty_boards()
    host, home = window(player), window(screen=PHONE).page
    home.clock.install()
    home.goto("/")
    strip = home.get_by_role("navigation", name="What others are playing")
    expect(home.get_by_text("is waiting")).to_have_count(0)
    host.page.goto("/races/")
    host.button("Easy").click()
    with host.page.expect_response("**/listing/"):
        host.page.get_by_label("List on the home page").check()
    host.page.reload()
    expect(host.page.get_by_label("List on the home page")).to_be_checked()
    home.clock.fast_forward(10_000)
    expect(strip).to_contain_text(f"{player.username} is waiting")
    for offline in (True, False):
        home.context.set_offline(offline)
        home.clock.fast_forward(10_000)
        expect(strip).to_have_count(0 if offline else 1)
    strip.get_by_role("link", name="is waiting").click()
    home.get_by_role("button", name="Join the race").click()
    expect(home.locator("#race-players li")).to_have_count(2)
    expect(home.get_by_label("List on the home page")).to_be_hidden()


def test_a_latecomer_is_told_when_and_joins_the_next_race_in_place(window, owner, stranger):
    race = f"races/{owner.post('races/', difficulty='easy')['id']}/"
    stranger.post(f"{race}join/")
    mine, _ = run(race, owner, stranger)
    late = window(screen=PHONE, reduced_motion="reduce")
    late.page.goto(f"/{race}")
    expect(late.page.locator("#race-status")).to_contain_text("This race has started, and ends by")
    late.page.evaluate("window.unreloaded = true")
    owner.send(mine, "resign")
    rematch = f"races/{owner.post(f'{race}rematch/')['id']}/"
    late.page.get_by_label("Your nickname").fill("Sam")
    late.button("Join the rematch").click()
    expect(late.page.locator("#race-status")).to_contain_text("Waiting for the host")
    assert late.page.url.endswith(rematch)
    assert owner.get(rematch)["standings"][1]["player"] == "Sam (guest)"
    run(rematch, owner)
    late.wait_for_cards()
    assert late.page.evaluate("window.unreloaded")
