import pytest
from playwright.sync_api import expect

from games.scores.models import Result
from tests.harness.accounts import make_player
from tests.harness.browser import PHONE
from tests.harness.games import ranked_win
from tests.harness.lines import winning_line
from tests.races.test_races import run


@pytest.mark.usefixtures("no_earlier_wins")
def test_a_ghost_runs_by_the_players_clock_even_offline(window, player, stranger):
    ghost = ranked_win(stranger, seconds=8)
    Result.objects.filter(game=ghost["id"]).update(standing="listed")
    table = window(player, PHONE, reduced_motion="reduce")
    page = table.page
    page.goto("/races/")
    table.button("Easy").click()
    table.button("Race a ghost").click()
    table.wait_for_cards()
    bar = page.locator("#race-progress li").last
    expect(bar).to_contain_text("(ghost)0")
    page.context.set_offline(True)
    expect(bar).to_contain_text("(ghost)1st", timeout=20_000)
    expect(page.locator("#message")).to_contain_text(" won in ")
    page.context.set_offline(False)
    page.reload()
    expect(bar).to_contain_text("(ghost)1st")
    table.press(winning_line(table.state()))
    expect(page.get_by_role("heading", name="You came 2nd")).to_be_visible()
    expect(page.locator("#race-results").get_by_role("link")).to_have_count(2)


def test_a_full_room_fits_a_phone(window, player, owner, device):
    race = f"races/{owner.post('races/', difficulty='easy')['id']}/"
    rivals = [device(make_player()) for _ in range(31)]
    table = window(player, PHONE, reduced_motion="reduce")
    table.page.goto(f"/{race}")
    for rival in rivals * 2:
        rival.post(f"{race}join/")
    expect(table.button("Start the race")).to_be_in_viewport(ratio=0.99)
    (own,) = run(race, owner)
    table.wait_for_cards()
    assert table.page.locator("#race-progress").bounding_box()["height"] < 70
    table.press(winning_line(own))
    expect(table.page.locator("#race-results li")).to_have_count(32)
    expect(table.button("Rematch")).to_be_visible()
    for part in table.page.locator("#outcome :is(h2, .you, .row > *):visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
