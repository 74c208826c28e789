"""Beat my time."""

import pytest

from games.play.models import GameRecord
from games.scores.models import Result
from tests.harness.games import age, ranked_win
from tests.harness.lines import win


def send(client, game):
    return "races/{id}/".format(**client.post(f"games/{game['id']}/challenge/"))


def accept(client, link, seconds_ago=0, **entry):
    game = client.post(f"{link}join/", **entry)["game"]
    return client.sit(age({"id": game}, seconds_ago))


def code(client, path):
    return client.request("POST", path).json()["code"]


@pytest.fixture
def won(owner):
    """A private win of deal 1, in a little over a minute."""
    return win(owner.sit(age(owner.new_game(), 60)))


def test_friends_play_unseen_and_unaided_and_then_see_every_result(
    owner, player, stranger, won, device
):
    link, guest = send(owner, won), device()
    assert send(owner, won) == link
    assert won["id"] not in str(guest.get(link))
    playing = accept(guest, link, 30, nickname="Sam")
    state = playing.state
    assert (state["deal"], state["ranked"]) == (None, False)
    assert state["columns"] == owner.new_game()["columns"]
    assert [playing.send(kind)["code"] for kind in ("hint", "pause")] == ["not_allowed"] * 2
    assert guest.post(f"{link}join/")["game"] == state["id"]
    assert guest.request("GET", f"games/{won['id']}/replay/").status_code == 404
    assert owner.request("GET", f"games/{state['id']}/").status_code == 404

    win(playing)
    accept(stranger, link).do("resign")
    standings = guest.get(link)["standings"]
    assert [(s["player"], s["place"], s["host"], s["head_start"]) for s in standings[:2]] == [
        ("Sam (guest)", 1, False, False),
        (player.name, 2, True, True),
    ]
    assert standings[2]["gave_up"]
    for standing in standings:
        replay = f"games/{standing['game']}/replay/"
        statuses = [c.request("GET", replay).status_code for c in (owner, guest, device())]
        assert statuses == [200, 200, 404]
    assert owner.get(f"games/{state['id']}/replay/")["player"] == "Sam (guest)"
    assert not Result.objects.filter(game=state["id"]).exists()
    (listed,) = owner.get("me/games/?status=won")["results"]
    assert (listed["race"]["place"], listed["race"]["rivals"][0]) == (2, "Sam (guest)")
    assert code(guest, f"{link}rematch/") == "not_allowed"


def test_a_public_replay_is_no_way_round(owner, stranger, device):
    won = ranked_win(owner)
    link, replay = send(owner, won), f"games/{won['id']}/replay/"
    friend = device()
    accept(friend, link)
    assert friend.request("GET", replay).status_code == 403
    stranger.get(replay)
    assert [s["head_start"] for s in stranger.post(f"{link}join/")["standings"]] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("during", [True, False])
@pytest.mark.parametrize(("path", "more"), [("games/", {}), ("replays/", {"moves": "1a"})])
def test_a_look_elsewhere_is_a_head_start_until_the_try_ends(
    owner, stranger, won, path, more, during
):
    link = send(owner, won)
    playing = accept(stranger, link)
    if during:
        stranger.post(path, deal=1, **more)
        assert owner.get(link)["standings"][1]["head_start"]
    playing.do("resign")
    stranger.post(path, deal=1, **more)
    assert owner.get(link)["standings"][1]["head_start"] == during


def test_only_a_whole_win_whose_deal_is_no_secret_can_be_sent(owner, won):
    midway = win(owner.sit(owner.new_game(midway={"game": won["id"], "frame": 5})))
    todays = win(owner.sit(owner.post("daily/")))
    for game in (midway, todays, owner.new_game()):
        assert code(owner, f"games/{game['id']}/challenge/") == "not_allowed"


def test_a_link_closes_when_its_sender_says_so_or_is_deleted(owner, player, stranger, won, device):
    link = send(owner, won)
    assert code(stranger, f"{link}close/") == "forbidden"
    owner.post(f"{link}close/")
    assert send(owner, won) == link
    assert code(device(), f"{link}join/") == "closed"
    won = win(owner.sit(owner.new_game(deal=2)))
    link = send(owner, won)
    playing = accept(stranger, link)
    player.delete()
    assert not GameRecord.objects.filter(pk=won["id"]).exists()
    assert code(device(), f"{link}join/") == "closed"
    win(playing)
    room = stranger.get(link)
    assert (room["status"], [s["place"] for s in room["standings"]]) == ("closed", [1])


def test_a_guest_who_signs_up_keeps_their_result_under_the_new_name(owner, won, device):
    link, guest = send(owner, won), device()
    win(accept(guest, link, nickname="Sam"))
    name, password = f"sam-{won['id']}", "eight of spades"
    guest.submit("/accounts/signup/", username=name, password1=password, password2=password)
    own = guest.get(link)["standings"][0]
    assert (own["player"], own["you"], own["place"]) == (name, True, 1)
    assert not Result.objects.filter(player__username=name).exists()
