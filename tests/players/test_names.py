"""One rule for names, wherever one is chosen or looked up."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command

from games.players.models import Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_player

PLAYERS = "/admin/players/player/"
PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def tail():
    return random_slug(8).lower()


def edit(admin, player, **fields):
    joined = {"date_joined_0": "2024-01-01", "date_joined_1": "00:00"}
    return admin.post(f"{PLAYERS}{player.pk}/change/", joined | fields)


@pytest.mark.parametrize(
    ("held", "wanted", "why"),
    [
        ("bob", "Bob", "has that name"),
        ("über", "ÜBER", "has that name"),
        ("straße", "STRASSE", "has that name"),
        ("bob", "\uff42ob", "has that name"),
        ("bob", "two words", "no spaces"),
        ("bob", "x" * 23, "at most 30"),
    ],
)
def test_every_way_to_choose_a_name_refuses_the_same(browse, admin, tail, held, wanted, why):
    make_player(username=held + tail)
    name = wanted + tail
    assert why in browse().post("/accounts/signup/", {"username": name, **PASSWORDS}).text
    assert why in browse(make_player()).post("/accounts/name/", {"username": name}).text
    assert why in edit(admin, make_player(), username=name).text
    assert "errorlist" in admin.post(f"{PLAYERS}add/", {"username": name, **PASSWORDS}).text
    with pytest.raises(CommandError, match=f"{why}|already taken"):
        call_command("createsuperuser", username=name, email="", interactive=False)


def test_every_way_to_find_a_name_ignores_its_case(browse, admin, tail, monkeypatch):
    player, typed = make_player(username=f"Über{tail}"), f"üBER{tail}"
    monkeypatch.setattr("getpass.getpass", lambda **_: PASSWORD)
    call_command("changepassword", typed)
    assert browse().post("/accounts/login/", {"login": typed, "password": PASSWORD}).url == "/"
    assert f"{PLAYERS}{player.pk}/change/" in admin.get(PLAYERS, {"q": typed[:-1]}).text
    assert edit(admin, player, username=typed).status_code == 302


def test_twins_from_before_the_rule_each_sign_in_by_their_own_spelling(browse, tail):
    twins = [make_player(password=make_password(PASSWORD)) for _ in range(2)]
    for twin, name in zip(twins, (f"bob{tail}", f"Bob{tail}"), strict=True):
        Player.objects.filter(pk=twin.pk).update(username=name)
    import_module("games.players.migrations.0002_names_presses_expiry").fold_names(apps, None)
    for twin in twins:
        twin.refresh_from_db()
        twin.full_clean()
        twin.save()
        client = browse()
        client.post("/accounts/login/", {"login": twin.username, "password": PASSWORD})
        assert client.get("/api/v1/me/").json()["name"] == twin.username


def test_an_admin_deactivates_a_guest(admin, device):
    guest = device()
    player = Player.objects.get(games=guest.new_game()["id"])
    assert edit(admin, player).status_code == 302
    assert guest.request("GET", "me/").status_code == 403
