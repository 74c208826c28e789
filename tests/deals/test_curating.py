from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games.deals.models import Deal
from games.play.models import GameRecord
from games.scores.models import DailyDeal
from tests.deals.fixtures import DEALS, NEW, custom_layout, leave_in_rotation, make_deal


def act(admin, action, *numbers, query=""):
    everything = {"select_across": "1", "index": "0"} if query else {}
    admin.submit(DEALS + query, action=action, _selected_action=list(numbers), **everything)
    return admin.request("GET", DEALS).text


def status_of(number):
    return Deal.objects.get(pk=number).status


def test_a_restored_deal_goes_back_to_where_it_was(admin):
    make_deal(NEW, rating=75)
    make_deal(NEW + 1, status="reserve")
    act(admin, "retire", NEW, NEW + 1)
    assert (status_of(NEW), status_of(NEW + 1)) == ("retired", "retired")
    act(admin, "restore", NEW, NEW + 1)
    assert (status_of(NEW), status_of(NEW + 1)) == ("rotation", "reserve")


def test_an_action_takes_everything_that_a_search_finds_and_records_each(admin, manager):
    for number in range(NEW, NEW + 120):
        make_deal(number)
    assert "Changed 110 of 110" in act(admin, "make_hard", NEW, query=f"?q={NEW}-{NEW + 109}")
    history = LogEntry.objects.filter(user=manager).values_list("change_message", flat=True)
    assert history.filter(change_message="Level: Easy → Hard.").count() == 110
    lines = admin.request("GET", f"/admin/admin/logentry/?q={manager.username.upper()}").text
    assert lines.count('class="field-subject"') == 1
    assert "Set the level to Hard. Changed 110 of 110 selected." in lines
    assert "Easy → Hard" in admin.request("GET", f"/admin/admin/logentry/?q=Deal+{NEW}").text


@pytest.mark.parametrize("action", ["rotate", "make_easy"])
def test_an_unwinnable_deal_never_enters_rotation_or_a_level(admin, action):
    make_deal(NEW, verdict="unwinnable", rating=None, par=None, level="", status="reserve")
    assert "Only a winnable deal" in act(admin, action, NEW)
    assert "Only a winnable deal" in admin.submit(f"{DEALS}{NEW}/change/", status="rotation").text
    assert Deal.objects.filter(pk=NEW, level="", status="reserve").exists()
    assert admin.request("GET", f"{DEALS}{NEW}/solution/").status_code == 404


def test_no_way_of_changing_deals_empties_a_level(admin):
    leave_in_rotation("hard", 0)
    make_deal(NEW, level="hard")
    for action in ("retire", "reserve", "make_easy"):
        assert "The last deal of a level" in act(admin, action, NEW)
    page = f"{DEALS}{NEW}/"
    assert "The last deal" in admin.submit(page + "change/", level="hard", status="retired").text
    assert "The last deal" in admin.request("GET", page + "delete/").text
    assert "The last deal" in admin.submit(page + "delete/", post="yes").text
    assert admin.new_game(difficulty="hard")["deal"] == NEW


def test_two_admins_cannot_each_retire_one_of_the_last_two(device, manager):
    admins = [device(manager), device(manager)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(act, admins, ["retire"] * 2, leave_in_rotation("hard", 2)))
    assert Deal.objects.filter(level="hard", status="rotation").count() == 1


def test_only_an_added_deal_that_nobody_has_played_can_be_deleted(admin, owner):
    for number in (NEW + 500, NEW + 501):
        make_deal(number)
    owner.new_game(deal=NEW + 500)
    for number in (617, NEW + 500, NEW + 501):
        admin.submit(f"{DEALS}{number}/delete/", post="yes")
    left = Deal.objects.filter(pk__in=[617, NEW + 500, NEW + 501])
    assert sorted(left.values_list("number", flat=True)) == [617, NEW + 500]


def test_the_form_cannot_reach_the_cards_or_a_game_under_way(admin, owner):
    deal = make_deal(10**12 + 1, layout=custom_layout())
    game = owner.new_game(deal=deal.number)
    forged = {"number": 7, "layout": custom_layout(2), "rating": 1, "verdict": "unknown"}
    admin.submit(f"{DEALS}{deal.number}/change/", level="hard", status="retired", **forged)
    kept = {"layout": custom_layout(), "rating": 95, "verdict": "winnable"}
    assert Deal.objects.filter(pk=deal.pk, level="hard", status="retired", **kept).exists()
    after = owner.get(f"games/{game['id']}/")
    assert (after["difficulty"], after["columns"]) == ("easy", game["columns"])


def test_saving_an_old_page_does_not_undo_a_retirement(admin):
    make_deal(NEW, status="retired")
    shown = {"level": "easy", "status": "rotation"}
    admin.submit(f"{DEALS}{NEW}/change/", name="Mine", **shown, shown=urlencode(shown))
    assert Deal.objects.filter(pk=NEW, name="Mine", status="retired").exists()


@pytest.mark.parametrize("page", ["change", "solution"])
def test_looking_at_a_deal_makes_the_admins_own_game_on_it_practice(admin, page):
    game = admin.new_game(difficulty="easy")
    assert game["ranked"]
    admin.request("GET", f"{DEALS}{game['deal']}/{page}/")
    assert GameRecord.objects.get(pk=game["id"]).practice == "studied"


def test_a_coming_daily_deal_is_not_dealt_to_one_who_has_seen_the_rest(catalogue, owner):
    seen, promised = leave_in_rotation("easy", 2)
    DailyDeal.objects.create(day=timezone.localdate() + timedelta(days=3), deal_id=promised)
    assert {owner.new_game(difficulty="easy")["deal"] for _ in range(12)} == {seen}
