from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.play.models import GameRecord
from games.players.expiry import clear_expired
from games.players.models import ExpiryClock, Player
from games.players.sessions import SessionStore
from games.runtime.slugs import random_slug
from games.scores.models import StruckPlayer
from tests.harness.accounts import PASSWORD, make_player
from tests.harness.games import ranked_win
from tests.harness.lines import any_move


def test_loading_pages_creates_no_account_or_session(device):
    before = Player.objects.count(), Session.objects.count()
    for path in (
        "/",
        "/deal/617/",
        "/leaderboards/",
        "/daily/",
        "/games/",
        "/races/",
        "/accounts/signup/",
    ):
        assert device().request("GET", path).status_code == 200
    assert (Player.objects.count(), Session.objects.count()) == before


def test_a_request_without_the_csrf_header_makes_no_guest(device):
    visitor = device()
    assert (
        visitor.request("POST", "games/", {"deal": 1}, headers={"X-CSRFToken": ""}).status_code
        == 403
    )
    assert visitor.request("GET", "me/").status_code == 403


def test_signing_up_keeps_the_games_and_lists_the_wins(device):
    guest, name = device(), random_slug()
    won = ranked_win(guest, "hard")
    assert guest.get(f"games/{won['id']}/placing/")["standing"] == "guest"
    assert guest.get("leaderboards/hard/")["me"] is None
    socket = guest.sit(guest.new_game(difficulty="easy"))
    playing = socket.do("move", **any_move(socket.state))
    guest.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    resumed = guest.sit(guest.get("games/current/")).state
    assert (resumed["id"], resumed["columns"], resumed["ranked"]) == (
        playing["id"],
        playing["columns"],
        True,
    )
    assert (
        guest.get("leaderboards/hard/")["me"].items() >= {"player": name, "game": won["id"]}.items()
    )


def test_signing_in_merges_and_a_deal_both_had_seen_is_practice(device, owner, player):
    player.set_password(PASSWORD)
    player.save()
    guest = device()
    won = ranked_win(guest)
    ranked = device(player).new_game(difficulty="hard")
    device(player).new_game(deal=won["deal"])
    guest.new_game(deal=ranked["deal"])
    guest.submit("/accounts/login/", login=player.username, password=PASSWORD)
    assert player.games.count() == 4
    assert not player.results.exists()
    assert not guest.get(f"games/{ranked['id']}/")["ranked"]


def test_stale_guests_are_cleared_with_their_games(device):
    long_ago = timezone.now() - timedelta(days=31)
    away, returning = device(), device()
    games = [client.new_game()["id"] for client in (away, returning)]
    member = make_player(last_login=long_ago)
    Player.objects.filter(games__in=games).update(last_login=long_ago)
    returning.request("GET", "/")
    clear_expired()
    assert [game.pk for game in GameRecord.objects.filter(pk__in=games)] == games[1:]
    assert Player.objects.filter(pk=member.pk).exists()
    assert away.new_game()["status"] == "playing"


def test_a_guests_session_is_renewed_while_they_are_seen(device):
    guest = device()
    state = guest.new_game()
    assert "sessionid" not in guest.request("GET", "me/").cookies
    session = SessionStore(guest.http.cookies["sessionid"])
    session["renewed"] = "2020-01"
    session.save()
    stored = Session.objects.filter(pk=session.session_key)
    stored.update(expire_date=timezone.now() + timedelta(days=1))

    guest.sit(state)
    assert guest.request("GET", "me/").cookies["sessionid"] == session.session_key
    assert stored.get().expire_date > timezone.now() + timedelta(days=364)


@pytest.mark.parametrize("days", [40, 400])
def test_a_clock_that_jumps_ahead_deletes_no_guest(device, monkeypatch, days):
    guest = device()
    game = guest.new_game()["id"]
    clear_expired()
    ahead = timezone.now() + timedelta(days=days)
    for hour in (0, 0, 1, 2, 3):
        monkeypatch.setattr(timezone, "now", lambda hour=hour: ahead + timedelta(hours=hour))
        clear_expired()
    monkeypatch.undo()
    clear_expired()
    assert guest.get("games/current/")["id"] == game
    assert ExpiryClock.objects.get().shows <= timezone.now()


def test_a_strike_follows_a_guest_into_their_account(device):
    guest, name = device(), random_slug()
    StruckPlayer.objects.create(player=Player.objects.get(games=ranked_win(guest)["id"]))
    guest.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    assert StruckPlayer.objects.filter(player__username=name).exists()
    assert guest.get("leaderboards/easy/")["me"] is None
