"""What a player does on one worker holds on another, on PostgreSQL and Redis."""

import pytest
from django.db import connection

from games.players.models import ApiToken, Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_member
from tests.harness.server import Server
from tests.players.test_accounts import expect_closed
from tests.site.test_second_press import as_form, shown, together

pytestmark = pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one worker")


@pytest.fixture(scope="module")
def other(_running_server):
    with Server() as second:
        yield second
        assert "Traceback" not in second.log


@pytest.fixture
def moved(device, other):
    """The same browser, when its next request reaches the other worker."""

    def move(client):
        twin = device(on=other)
        twin.http.cookies = client.http.cookies
        return twin

    return move


def test_a_guest_is_made_once_and_adopted_once(device, moved):
    here, name = device(), random_slug()
    here.request("GET", "/")
    there = moved(here)
    games = together(here.new_game, there.new_game)
    socket = there.sit(games[0])
    socket.do("move", card="6S")
    form = as_form({"username": name, "password1": PASSWORD, "password2": PASSWORD})
    there = moved(here)
    first, second = together(
        lambda: here.request("POST", "/accounts/signup/", **form),
        lambda: there.request("POST", "/accounts/signup/", **form),
    )
    assert shown(first) == shown(second)
    expect_closed(socket)
    assert Player.objects.named(name).games.count() == 2
    assert there.sit(games[0]).state["moves"] == 1


def test_signing_out_or_revoking_ends_one_session_and_deletion_ends_all(device, moved, other):
    player = make_member()
    laptop, phone = device(player), device(player)
    script = device(on=other, token=ApiToken.issue(player, "bot"))
    on_laptop, on_phone, on_script = (
        client.sit(client.new_game()) for client in (moved(laptop), moved(phone), script)
    )
    laptop.submit("/accounts/logout/")
    expect_closed(on_laptop)
    assert on_script.do("move", card="6S")["moves"] == 1
    phone.submit(f"/accounts/tokens/{player.tokens.get().pk}/revoke/")
    expect_closed(on_script)
    assert on_phone.do("move", card="6S")["moves"] == 1
    phone.submit("/accounts/delete/", password=PASSWORD)
    expect_closed(on_phone)
    assert not Player.objects.filter(pk=player.pk).exists()
