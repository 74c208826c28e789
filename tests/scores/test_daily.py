import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.play.models import GameRecord
from games.players.models import Player
from games.scores.daily import days, tries
from games.scores.models import DailyDeal
from tests.harness.accounts import make_player
from tests.harness.games import ranked_win
from tests.harness.lines import any_move, win


def begin(device, player):
    """A try that began a minute ago, and that the server has not opened yet."""
    client = device(player)
    game = client.submit("/daily/play/").headers["Location"].split("/")[-2]
    GameRecord.objects.filter(pk=game).update(started_at=timezone.now() - timedelta(minutes=1))
    return client, client.sit({"id": game})


def test_everyone_gets_one_deal_and_one_try(owner, stranger):
    first = owner.post("daily/")
    assert stranger.post("daily/")["columns"] == first["columns"]
    owner.send(first, "resign")
    assert owner.post("daily/").items() >= {"id": first["id"], "status": "lost"}.items()


def test_a_guest_has_no_try(device):
    guest = device()
    guest.new_game()
    assert "Sign up" in guest.request("POST", "daily/").json()["message"]


def test_no_coming_day_is_drawn_or_shown(owner):
    tomorrow = timezone.localdate() + timedelta(days=1)
    owner.get("daily/")
    assert not DailyDeal.objects.filter(day=tomorrow).exists()
    assert owner.request("GET", f"/daily/?day={tomorrow}").status_code == 404


def test_the_number_is_hidden_until_the_player_has_finished(owner):
    state = owner.post("daily/")
    number = tries.todays_deal().deal_id
    assert (
        state["deal"]
        is owner.get("daily/")["deal"]
        is owner.get("me/games/")["results"][0]["deal"]
        is None
    )
    assert owner.request("GET", f"games/{state['id']}/export/").status_code == 403
    assert f"Deal {number}" not in owner.request("GET", "/daily/").text
    assert owner.send(state, "resign")["game"]["deal"] == owner.get("daily/")["deal"] == number
    assert f"Deal {number}" in owner.request("GET", "/daily/").text


def test_replays_open_to_those_who_have_finished_and_to_all_when_the_day_is_over(
    device, player, stranger
):
    won = win(begin(device, player)[1])
    path = f"games/{won['id']}/replay/"
    assert stranger.get("leaderboards/daily/")["results"][0]["game"] == won["id"]
    own = stranger.post("daily/")
    assert stranger.request("GET", path).status_code == 403
    stranger.send(own, "resign")
    assert stranger.get(path)["status"] == "won"
    assert device().request("GET", path).status_code == 403
    GameRecord.objects.filter(pk=won["id"]).update(sealed_until=timezone.now())
    DailyDeal.objects.filter(day=days.today()).delete()
    assert device().get(path)["status"] == "won"


def ways_to_see(client, game, key):
    """The status of each request that shows a finished game's cards."""
    source = {"game": game["id"], "key": key}
    parts = ("", "replay/", "export/")
    return {
        client.request("GET", f"/watch/{key}/").status_code,
        *(client.request("GET", f"games/{game['id']}/{p}?key={key}").status_code for p in parts),
        client.request("POST", "games/", {"midway": source | {"frame": 0}}).status_code,
    }


@pytest.mark.parametrize("how", ["restart", "number", "midway"])
def test_any_game_on_todays_deal_is_sealed_like_the_try(owner, stranger, device, how):
    tried = owner.send(owner.post("daily/"), "resign")["game"]
    wishes = {
        "restart": {"replaces": tried["id"]},
        "number": {"deal": tried["deal"]},
        "midway": {"midway": {"game": tried["id"], "frame": 0}},
    }
    practice = owner.new_game(**wishes[how])
    key = owner.share(practice["id"])
    with pytest.raises(InvalidStatus):
        stranger.socket(f"/ws/watch/{key}/")
    owner.send(practice, "resign")
    assert ways_to_see(stranger, practice, key) == ways_to_see(device(), practice, key) == {403}
    assert stranger.request("GET", f"games/{practice['id']}/analysis/?key={key}").status_code == 403
    own = stranger.post("daily/")
    assert own["ranked"]
    assert ways_to_see(stranger, practice, key) == {403}
    stranger.send(own, "resign")
    assert ways_to_see(stranger, practice, key) == {200, 201}


def test_what_was_shared_before_a_deal_became_the_daily_one_is_sealed(owner, stranger):
    won = ranked_win(owner)
    key, link = owner.share(won["id"]), owner.post(f"games/{won['id']}/challenge/")["id"]
    DailyDeal.objects.filter(day=days.today()).delete()
    DailyDeal.objects.create(day=days.today(), deal_id=won["deal"])
    assert ways_to_see(stranger, won, key) == ways_to_see(stranger, won, "") - {404} == {403}
    assert "daily deal" in stranger.request("POST", f"races/{link}/join/").json()["message"]
    own = stranger.post("daily/")
    assert own["ranked"]
    stranger.send(own, "resign")
    assert stranger.post(f"races/{link}/join/")["game"]


def test_a_sealed_replay_is_not_linked_but_a_reviewer_may_watch_it(device, player, stranger):
    won = win(begin(device, player)[1])
    link = f'href="/games/{won["id"]}/"'
    pages = ("/daily/", f"/leaderboards/{won['difficulty']}/")
    assert [link in stranger.request("GET", page).text for page in pages] == [False, False]
    stranger.send(stranger.post("daily/"), "resign")
    assert [link in stranger.request("GET", page).text for page in pages] == [True, True]
    staff = device(reviewer := make_player(is_staff=True))
    assert staff.request("GET", f"games/{won['id']}/replay/").status_code == 403
    reviewer.user_permissions.add(Permission.objects.get(codename="view_result"))
    assert staff.get(f"games/{won['id']}/replay/")["status"] == "won"
    assert not staff.post("daily/")["ranked"]


def test_the_daily_page_says_why_a_win_is_not_listed(device, player):
    client, socket = begin(device, player)
    win(socket)
    assert "held for an admin" not in client.request("GET", "/daily/").text
    player.results.update(standing="held")
    assert "held for an admin" in client.request("GET", "/daily/").text


def test_its_clock_never_stops(device, player):
    client, socket = begin(device, player)
    assert socket.send("pause")["code"] == "not_allowed"
    socket.do("move", **any_move(socket.state))
    socket.close()
    client.new_game(difficulty="easy", replaces=socket.state["id"])
    restarted = client.new_game(replaces=socket.state["id"])
    assert (restarted["id"], restarted["status"], restarted["moves"]) == (
        socket.state["id"],
        "playing",
        0,
    )
    assert restarted["elapsed_ms"] >= 60_000


def test_a_try_is_told_at_midnight_and_is_then_no_longer_the_current_game(owner):
    game = owner.submit("/daily/play/").headers["Location"].split("/")[-2]
    GameRecord.objects.filter(pk=game).update(sealed_until=timezone.now() + timedelta(seconds=1))
    socket = owner.sit({"id": game})
    assert socket.wait_for(ranked=False)["practice"] == "Its day ended before it was won."
    assert owner.request("GET", "games/current/").status_code == 404
    assert owner.get(f"games/{win(socket)['id']}/placing/")["standing"] == "practice"


@pytest.mark.parametrize(("today", "streak"), [("untried", 2), ("won", 3), ("lost", 0)])
def test_the_streak(device, enter, today, streak):
    player = make_player()
    for days_ago in (1, 2, 4):
        enter(player, daily=timezone.localdate() - timedelta(days=days_ago))
    if today != "untried":
        socket = begin(device, player)[1]
        win(socket) if today == "won" else socket.do("resign")
    assert device(player).get("daily/")["streak"] == streak


def test_a_link_to_an_unfinished_try_opens_for_someone_who_has_finished(owner, stranger):
    key = owner.share(owner.post("daily/")["id"])
    assert "as soon as you have finished" in stranger.request("GET", f"/watch/{key}/").text
    stranger.send(stranger.post("daily/"), "resign")
    assert stranger.socket(f"/ws/watch/{key}/").receive()["game"]["status"] == "playing"


@pytest.mark.parametrize(("helped", "mark"), [(False, "won"), (True, "practised")])
def test_a_win_is_marked_and_shared_as_what_it_was(device, player, helped, mark):
    client, socket = begin(device, player)
    if helped:
        socket.do("hint")
    won = win(socket)
    today = timezone.localdate()
    assert f'class="{mark}" href="?day={today}"' in client.request("GET", "/daily/").text
    title, result, *rest = client.get(f"games/{won['id']}/placing/")["share"].splitlines()
    assert title == f"FreeCell daily deal, {today.day} {today:%B %Y}"
    assert re.fullmatch(
        r"Won as practice in 1:\d\d\.\d" if helped else r"Won in 1:\d\d\.\d", result
    )
    assert rest == ([] if helped else ["Number 1 of 1"])


def test_every_day_since_the_site_began_can_be_practised(device, player):
    began = timezone.now() - timedelta(days=400)
    Player.objects.filter(pk=Player.objects.earliest("pk").pk).update(date_joined=began)
    visitor, day = device(), timezone.localdate(began)
    assert visitor.request("GET", f"/daily/?day={day - timedelta(days=1)}").status_code == 404
    page = visitor.request("GET", f"/daily/?day={day}").text
    number = DailyDeal.objects.get(day=day).deal_id
    assert f'href="/deal/{number}/">Practise it' in page
    assert "Previous month" not in page
    client = device(player)
    assert not win(client.sit(client.new_game(deal=number)))["ranked"]
    assert (
        f'class="practised" href="?day={day}"' in client.request("GET", f"/daily/?day={day}").text
    )
