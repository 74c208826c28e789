import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.deals.importing.files import LARGEST_FILE
from games.deals.models import Deal
from games.engine.formats.layouts import read_layout
from games.engine.shared.rules import dealing
from games.play.deal_results import count_recent_games
from games.play.models import GameRecord
from games.runtime.solving.rating import rate_each
from games.scores.models import DailyDeal, Result
from tests.deals.fixtures import (  # noqa: F401
    ADD,
    DEALS,
    NEW,
    catalogue,
    custom_layout,
    finish_games,
    leave_in_rotation,
    make_deal,
    manager,
)
from tests.harness.accounts import make_player
from tests.harness.browser import PHONE
from tests.harness.games import ranked_win
from tests.harness.server import ROOT

# The solver may have to compile first.
RATED = {"timeout": 120_000}


@pytest.fixture
def page(window, manager):  # noqa: F811
    return window(manager).page


def link(page, name):
    return page.locator("#content").get_by_role("link", name=name, exact=True)


def act(page, action, *numbers):
    for number in numbers:
        page.locator(f'.action-select[value="{number}"]').check()
    page.locator("select[name=action]").select_option(label=action)
    with page.expect_navigation():
        page.get_by_role("button", name="Go").click()


def add(page, deals="", name="", file=None):
    page.goto(ADD)
    page.get_by_label("Deals:").fill(deals)
    page.get_by_label("Name:").fill(name)
    if file:
        upload = {"name": "deals.csv", "mimeType": "text/csv", "buffer": file}
        page.get_by_label("Or a file:").set_input_files(upload)
    page.get_by_role("button", name="Preview").click()


def agree(page):
    page.get_by_role("button", name="Yes, import").click()


def expect_finished(page):
    expect(page.locator("#progress")).to_contain_text("Finished", **RATED)


def test_the_front_page_counts_games_wins_held_results_and_deals(page, owner):
    def figures():
        page.goto("/admin/")
        shown = page.locator("#playing, #wins, #held, #levels td:nth-child(2)").all_inner_texts()
        return [int(text.replace(",", "")) for text in shown]

    # Or an earlier test's game could pause itself between the two readings.
    GameRecord.objects.filter(ended_at=None).update(active_at=timezone.now() - timedelta(days=1))
    before = figures()
    make_deal(NEW)
    Result.objects.filter(pk=ranked_win(owner)["id"]).update(standing="held")
    owner.new_game()
    changes = [now - then for now, then in zip(figures(), before, strict=True)]
    assert changes == [1, 1, 1, 1, 0, 0, 0, 0, 0]


def test_an_admin_follows_a_flag_to_the_cards_and_plays_the_solution(page):
    number = NEW + 3000
    rated = rate_each({number: ""})[number]
    make_deal(number, par=rated.par, proved=True, par_line=rated.par_line)
    finish_games(number, [60, 125, 300, 400, 90], lost=15)
    count_recent_games()
    page.goto("/admin/")
    link(page, "Flagged deals").click()
    link(page, "Win rate").click()
    expect(page.get_by_role("row", name=str(number))).to_contain_text("Plays harder")
    link(page, str(number)).click()
    figures = ["Winnable", "95", str(rated.par), "Yes", "20", "25%", "2:05"]
    expect(page.locator(".figures dd")).to_have_text(figures)
    drawn = page.locator("[data-card]").evaluate_all("all => all.map((each) => each.dataset.card)")
    assert drawn == [card for column in dealing.deal(number).columns for card in column]

    link(page, "Play the solution").click()
    expect(page.locator("[data-card]:not([hidden])")).to_have_count(52, **RATED)
    page.keyboard.press("End")
    expect(page.locator('[data-in="h"]')).to_have_count(52)


def test_an_admin_adds_numbers_and_a_range_and_watches_the_progress(page):
    page.goto(DEALS)
    link(page, "Add deals").click()
    page.get_by_label("Deals:").fill(f"#617 146692 {NEW}-{NEW + 59}")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("To add: 61.")
    agree(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect_finished(page)
    expect(page.get_by_role("row", name="already in the catalogue")).to_contain_text("617")
    expect(page.get_by_role("row", name="unwinnable")).to_contain_text("146692")
    assert Deal.objects.filter(shipped=False).count() == 61


def test_a_pasted_layout_gets_a_name_and_a_link_that_anyone_can_play(page, window):
    add(page, custom_layout(), name="Club night")
    agree(page)
    expect_finished(page)
    page.locator("#report td a").click()
    page.get_by_label("Name:").fill("Club final")
    with page.expect_navigation():
        page.get_by_role("button", name="Save and continue").click()
    visitor = window().open(page.locator("#link").inner_text())
    assert visitor.position() == read_layout(custom_layout())
    expect(visitor.page.locator("#deal-link")).to_contain_text("Club final")


def test_a_spreadsheet_goes_in_whole_or_not_at_all_and_comes_out_safe(page):
    sheet = f"\ufeffOur deals\r\nWho;DEAL;Note\r\nAnn;{NEW};=1+1\r\n;;\r\nBo;#{NEW + 1};\r\n"
    add(page, file=(sheet + "Cy;six;\r\n").encode())
    expect(page.locator(".errorlist")).to_contain_text("Line 6: “six” is not a deal number")
    add(page, file=b"1" * (LARGEST_FILE + 1))
    assert "6 MB" in page.get_by_label("Or a file:").evaluate("input => input.validationMessage")
    assert not Deal.objects.filter(shipped=False).exists()

    add(page, file=sheet.encode())
    agree(page)
    expect_finished(page)
    page.goto(f"{DEALS}?q={NEW}-{NEW + 9}")
    with page.expect_download() as download:
        link(page, "Export as CSV").click()
    rows = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [
        [f"{NEW}", "", "'=1+1"],
        [f"{NEW + 1}", "", ""],
    ]


def test_a_retired_deal_is_dealt_no_more_and_the_last_one_stays(page, device, owner):
    first, second = leave_in_rotation("hard", 2)
    under_way = owner.new_game(deal=first)
    page.goto(f"{DEALS}?level__exact=hard&status=rotation")
    act(page, "Retire", first, second)
    expect(page.locator(".messagelist")).to_contain_text("The last deal of a level must stay")
    player = device(make_player())
    assert {player.new_game(difficulty="hard")["deal"] for _ in range(5)} == {second}

    page.goto(DEALS)
    page.locator("#searchbar").fill(f"#{first}")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    act(page, "Restore", first)
    act(page, "Set the level to Easy", first)
    assert owner.get(f"games/{under_way['id']}/")["difficulty"] == "hard"
    link(page, str(first)).click()
    link(page, "History").click()
    expect(page.locator("#change-history tbody tr")).to_contain_text(
        ["In rotation → Retired", "Retired → In rotation", "Hard → Easy"]
    )


def test_a_manager_chooses_tomorrows_deal_and_sees_no_players(page):
    tomorrow = timezone.localdate() + timedelta(days=1)
    page.goto("/admin/")
    expect(page.locator("#content-main th[scope=row]")).to_have_text(
        ["Log entries", "Deals", "Imports", "Daily deals"]
    )
    link(page, "Daily deals").click()
    link(page, "Add daily deal").click()
    page.get_by_label("Day:").fill(str(tomorrow))
    page.get_by_label("Deal:").fill("617")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    assert DailyDeal.objects.get(day=tomorrow).deal_id == 617
    page.goto("/admin/admin/logentry/")
    expect(page.locator("#result_list")).to_contain_text(f"Deal 617 on {tomorrow}")


def test_the_pages_fit_a_phone_and_pass_axe(window, manager):  # noqa: F811
    page = window(manager, PHONE).page
    add(page, str(NEW), name="Long" * 20)
    expect(page).to_have_url(re.compile("/change/"))
    axe = (ROOT / "node_modules/axe-core/axe.min.js").read_text()
    for path in (page.url, "/admin/", ADD, f"{DEALS}?q=1-3", f"{DEALS}617/change/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        page.evaluate(axe)
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in found], path
