"""Announcements and changes of name."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.players.models import Announcement, Notice, Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.players.test_names import PLAYERS, edit

ADD = "/admin/players/announcement/add/"


@pytest.fixture(autouse=True)
def _no_announcement_is_left(server):
    yield
    Notice.objects.all().delete()


def told(client):
    return [notice["text"] for notice in client.get("/api/v1/notices/").json()["notices"]]


def announce(admin, text, days=2):
    day = timezone.now().date() + timedelta(days=days)
    return admin.post(ADD, {"text": text, "ends_at_0": day, "ends_at_1": "12:00"})


def test_an_announcement_shows_until_it_is_dismissed_or_ends(browse, admin, player):
    assert "has passed" in announce(admin, "Late", days=-2).text
    assert "at most 160" in announce(admin, "x" * 161).text
    announce(admin, "Club night")
    assert told(browse()) == told(browse(player)) == ["Club night"]
    browse(player).post(f"/api/v1/notices/{Announcement.objects.get().pk}/dismiss/")
    assert (told(browse()), told(browse(player))) == (["Club night"], [])
    Announcement.objects.update(ends_at=timezone.now())
    assert told(browse()) == []


def test_a_closed_site_keeps_it_from_visitors(browse, admin, player, settings):
    announce(admin, "Club night")
    settings.SIGNUP = "closed"
    assert "Club night" not in browse().get("/accounts/login/").text
    assert "Club night" in browse(player).get("/accounts/").text


def test_a_guests_dismissal_follows_them_into_their_account(browse, admin):
    announce(admin, "Club night")
    guest, member = browse(), make_member()
    guest.patch("/api/v1/me/preferences/", {"sound": True}, content_type="application/json")
    guest.post(f"/api/v1/notices/{Announcement.objects.get().pk}/dismiss/")
    guest.post("/accounts/login/", {"login": member.username, "password": PASSWORD})
    assert told(browse(member)) == []


def test_a_renamed_player_signs_in_by_the_old_name_until_told(browse, admin):
    member, name = make_member(), random_slug()
    edit(admin, member, username=name, is_active="on")
    client, old = browse(), {"login": member.username, "password": PASSWORD}
    assert client.post("/accounts/login/", old | {"password": "wrong"}).status_code == 200
    assert client.post("/accounts/login/", old).status_code == 302
    assert f"changed your name to {name}." in told(client)[0]
    client.post(f"/api/v1/notices/{member.notices.get().pk}/dismiss/")
    assert "not correct" in browse().post("/accounts/login/", old).text
    member.delete()
    assert not Notice.objects.exists()


def test_a_player_renames_themselves_three_times_an_hour(browse, player):
    client, name = browse(player), f"Name{random_slug()}"

    def rename(to):
        return client.post("/accounts/name/", {"username": to})

    assert "has that name" in rename(make_player().username).text
    for each in (name, name, name.upper(), name.lower()):
        assert rename(each).status_code == 302
    assert "Too many changes of name" in rename("another").text
    assert Player.objects.named(name).username == name.lower()
    assert (Player.objects.named(player.username), told(client)) == (None, [])


def test_the_list_of_players_leaves_out_guests_until_asked(admin, device):
    guest = Player.objects.get(games=device().new_game()["id"])
    lists = [admin.get(PLAYERS, {"q": guest.username} | more) for more in ({}, {"kind": "guests"})]
    assert [f"{PLAYERS}{guest.pk}/change/" in page.text for page in lists] == [False, True]


def test_the_front_page_dates_the_last_backup(admin):
    assert "No backup is recorded" in admin.get("/admin/").text
    call_command("backup", "--record")
    today = timezone.localdate()
    assert f"Last backup: {today.day} {today:%b %Y}" in admin.get("/admin/").text
