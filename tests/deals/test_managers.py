import re
from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from games.deals.managers import GROUP
from games.deals.models import Deal, DealImport
from games.engine.formats.layouts import write_layout
from games.players.models import Player
from games.scores.daily import tries
from games.scores.models import DailyDeal, DailyTry
from tests.deals.fixtures import ADD, DEALS, NEW, leave_in_rotation, make_deal
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.games import arrange
from tests.harness.waiting import eventually

DAILY = "/admin/scores/dailydeal/"


def day(offset):
    return timezone.localdate() + timedelta(days=offset)


def test_a_manager_reaches_deals_and_nothing_else(admin):
    allowed = ["/admin/", DEALS, ADD, DAILY, "/admin/admin/logentry/"]
    refused = [
        f"/admin/{model}/"
        for model in ("players/player", "auth/group", "scores/result", "scores/struckplayer")
    ]
    statuses = {path: admin.request("GET", path).status_code for path in allowed + refused}
    assert statuses == dict.fromkeys(allowed, 200) | dict.fromkeys(refused, 403)


def test_staff_outside_the_group_reach_no_deal(device, catalogue):
    staff = device(make_player(is_staff=True))
    pages = ["", "export/", "1/change/", "1/solution/", "../dealimport/add/", "../dealimport/1/"]
    for page in pages:
        assert staff.request("GET", DEALS + page, follow_redirects=True).status_code == 403
    assert staff.submit(ADD, deals=NEW).status_code == 403
    assert "Wins today" not in staff.request("GET", "/admin/").text


def test_only_this_group_lets_a_player_in(player):
    player.groups.add(Group.objects.create(name=player.username))
    player.refresh_from_db()
    assert not player.is_staff
    Group.objects.get(name=GROUP).user_set.add(player)
    player.refresh_from_db()
    assert player.is_staff


def test_the_history_hides_changes_to_players_from_a_manager(admin, player):
    for changed in (player, Deal.objects.get(pk=1)):
        LogEntry.objects.log_actions(player.pk, [changed], CHANGE, f"Of {type(changed).__name__}")
    page = admin.request("GET", "/admin/admin/logentry/").text
    assert "Of Deal" in page
    assert "Of Player" not in page


@pytest.mark.parametrize("by_superuser", [False, True])
def test_a_deleted_managers_changes_stay_in_the_history(device, catalogue, by_superuser):
    (manager := make_member()).groups.add(Group.objects.get(name=GROUP))
    own, root = device(manager), device(make_player(is_staff=True, is_superuser=True))
    own.submit(f"{DEALS}{make_deal(NEW).pk}/change/", name="Mine", level="easy", status="rotation")
    entry = LogEntry.objects.get(user=manager)
    if by_superuser:
        root.submit(f"/admin/players/player/{manager.pk}/delete/", post="yes")
    else:
        own.submit("/accounts/delete/", password=PASSWORD)
    eventually(lambda: not Player.objects.filter(pk=manager.pk).exists())
    assert str(LogEntry.objects.get(pk=entry.pk).user) == "a deleted player"
    assert "a deleted player" not in root.request("GET", "/admin/players/player/?q=deleted").text


@pytest.mark.parametrize(
    ("offset", "number", "reason"),
    [
        (-1, 1, "Choose a coming day"),
        (3, NEW, "must be winnable"),
        (3, NEW + 9, "Add it first"),
        (3, 0, "Add it first"),
        (3, "9" * 20, "Add it first"),
        (3, "six", "“six” is not a deal number"),
        (3, NEW + 1, "is retired"),
        (3, NEW + 2, "must be a whole deal"),
        (3, NEW + 3, "is the daily deal of"),
    ],
)
def test_a_daily_deal_is_winnable_and_still_to_come(admin, offset, number, reason):
    make_deal(NEW, verdict="unknown", level="", status="reserve")
    make_deal(NEW + 1, status="retired")
    make_deal(NEW + 2, layout=write_layout(arrange("QS KS", "QH KH")))
    DailyDeal.objects.create(day=day(4), deal=make_deal(NEW + 3))
    assert reason in admin.submit(f"{DAILY}add/", day=day(offset), deal=number).text


@pytest.mark.parametrize("typed", ["Deal 5000000", "5,000,000", " #5000000 "])
def test_a_daily_deal_is_chosen_as_people_write_it_and_listed_by_number(admin, typed):
    make_deal(NEW, name="Club night")
    assert admin.submit(f"{DAILY}add/", day=day(3), deal=typed).is_redirect
    page = admin.request("GET", DAILY).text
    assert f">{NEW}<" in page and ">Club night<" in page


# The history outlives each test, so no other may use this number.
UNUSED = 7_654_320


def test_the_history_of_a_number_is_that_deals_alone(admin, manager):
    def found(number):
        page = admin.request("GET", f"/admin/admin/logentry/?q={number}").text
        return re.findall(r'field-get_change_message">([^<]*)', page)

    job = DealImport.objects.create(total=1, done=1)
    LogEntry.objects.log_actions(manager.pk, [job], CHANGE, "Imported.")
    first, second = make_deal(UNUSED, added_by=job).pk, make_deal(UNUSED + 1).pk
    admin.submit(f"{DAILY}add/", day=day(3), deal=first)
    daily = DailyDeal.objects.get(day=day(3)).pk
    admin.submit(f"{DAILY}{daily}/change/", day=day(3), deal=second)
    admin.submit(f"{DAILY}{daily}/delete/", post="yes")
    replaced = f"Deal {second} on {day(3)}. Deal {first} was replaced."
    assert found(first) == [replaced, f"Deal {first} on {day(3)}.", "Imported."]
    assert found(second) == [f"Deal {second} on {day(3)}.", replaced]
    assert not {replaced, "Imported."} & {*found(daily), *found(job.pk), *found(first // 10)}
    assert found("9" * 20) == []


def test_todays_deal_can_change_only_until_someone_starts_it(admin, owner):
    DailyTry.objects.filter(day=day(0)).delete()
    today = f"{DAILY}{tries.todays_deal().pk}/"
    make_deal(NEW)
    admin.submit(today + "change/", day=day(0), deal=NEW)
    assert tries.todays_deal().deal_id == NEW
    owner.submit("/daily/play/")
    assert admin.submit(today + "change/", day=day(0), deal=1).status_code == 403
    assert admin.submit(today + "delete/", post="yes").status_code == 403


def test_a_chosen_deal_cannot_be_retired(admin):
    DailyDeal.objects.create(day=day(2), deal=make_deal(NEW))
    refused = admin.submit(f"{DEALS}{NEW}/change/", level="easy", status="retired")
    assert "cannot be retired while" in refused.text


def test_a_day_keeps_its_level(device, catalogue):
    DailyTry.objects.filter(day=day(0)).delete()
    DailyDeal.objects.filter(day=day(0)).delete()
    DailyDeal.objects.create(day=day(0), deal=make_deal(NEW))
    for level in ("hard", "normal"):
        device(make_player()).submit("/daily/play/")
        Deal.objects.filter(pk=NEW).update(level=level)
    levels = DailyTry.objects.filter(day=day(0)).values_list("game__level", flat=True)
    assert list(levels) == ["easy", "easy"]


def test_a_coming_daily_deal_is_neither_shown_nor_dealt(device, owner, catalogue):
    promised, other = leave_in_rotation("hard", 2)
    DailyDeal.objects.create(day=day(1), deal_id=promised)
    assert owner.request("GET", f"/daily/?day={day(1)}").status_code == 404
    dealt = {device(make_player()).new_game(difficulty="hard")["deal"] for _ in range(8)}
    assert dealt == {other}
