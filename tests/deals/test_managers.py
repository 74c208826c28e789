from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from games.deals.managers import GROUP
from games.deals.models import Deal
from games.scores import daily
from games.scores.models import DailyDeal, DailyTry
from tests.deals.fixtures import ADD, DEALS, NEW, leave_in_rotation, make_deal
from tests.harness.accounts import make_player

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


@pytest.mark.parametrize(
    ("offset", "number", "reason"),
    [(-1, 1, "Choose a coming day"), (3, NEW, "must be winnable"), (3, NEW + 1, "Add it first")],
)
def test_a_daily_deal_is_winnable_and_still_to_come(admin, offset, number, reason):
    make_deal(NEW, verdict="unknown", level="", status="reserve")
    assert reason in admin.submit(f"{DAILY}add/", day=day(offset), deal=number).text


def test_todays_deal_can_change_only_until_someone_starts_it(admin, owner):
    DailyTry.objects.filter(day=day(0)).delete()
    today = f"{DAILY}{daily.todays_deal().pk}/"
    make_deal(NEW)
    admin.submit(today + "change/", day=day(0), deal=NEW)
    assert daily.todays_deal().deal_id == NEW
    owner.submit("/daily/play/")
    assert admin.submit(today + "change/", day=day(0), deal=1).status_code == 403
    assert admin.submit(today + "delete/", post="yes").status_code == 403


def test_a_coming_daily_deal_is_neither_shown_nor_dealt(device, owner, catalogue):
    promised, other = leave_in_rotation("hard", 2)
    DailyDeal.objects.create(day=day(1), deal_id=promised)
    assert owner.request("GET", f"/daily/?day={day(1)}").status_code == 404
    dealt = {device(make_player()).new_game(difficulty="hard")["deal"] for _ in range(8)}
    assert dealt == {other}
