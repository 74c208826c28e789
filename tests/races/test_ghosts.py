from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.models import GameRecord, Study
from games.players.models import Player
from games.races import finishing
from games.scores.daily import days
from games.scores.models import DailyDeal, Result, StruckPlayer
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.games import age, ranked_win
from tests.harness.lines import win
from tests.races.test_races import refusal, wait_for

pytestmark = pytest.mark.usefixtures("no_earlier_wins")


@pytest.fixture
def ghost(stranger):
    return GameRecord.objects.get(pk=ranked_win(stranger, seconds=60)["id"])


def open_room(client):
    return "races/{id}/".format(**client.post("races/", difficulty="easy"))


def ghost_in(room):
    return next(standing for standing in room["standings"] if standing["ghost"])


@pytest.mark.parametrize(("seconds", "place"), [(30, 1), (90, 2)])
def test_a_ghost_race_is_ranked_and_goes_to_the_faster_win(owner, stranger, ghost, seconds, place):
    race = open_room(owner)
    room = owner.post(f"{race}ghost/")
    assert owner.post(f"{race}ghost/")["game"] == room["game"]
    playing = owner.sit(age({"id": room["game"]}, seconds))
    assert (playing.state["ranked"], playing.state["deal"]) == (True, None)
    assert ghost.pk not in str(room) + str(stranger.get(race))
    assert owner.request("GET", f"games/{ghost.pk}/replay/").status_code == 403
    assert ghost_in(room)["progress"][-1] == [ghost.elapsed_ms, 52]
    finishing.give_places(room["id"])

    assert win(playing)["deal"] == ghost.deal_id
    room = owner.get(race)
    assert (room["status"], ghost_in(room)["place"]) == ("finished", 3 - place)
    assert owner.get(f"games/{ghost_in(room)['game']}/replay/")
    assert Result.objects.get(game=room["game"]).standing == "listed"
    listed = owner.get("me/games/")["results"][0]["race"]
    assert (listed["place"], listed["rivals"]) == (place, [f"{ghost.player.name} (ghost)"])
    assert not owner.post(f"{race}rematch/")["offers_ghost"]


def test_the_ghosts_player_takes_no_part(owner, stranger, ghost):
    race = open_room(owner)
    game = owner.post(f"{race}ghost/")["game"]
    owner.sit({"id": game}).do("resign")
    assert stranger.get(race)["game"] is None
    assert stranger.get("me/games/")["results"][0]["race"] is None
    assert stranger.request("GET", f"games/{game}/replay/").status_code == 404
    assert GameRecord.objects.get(pk=ghost.pk).sealed_until is None


def test_the_nearest_win_is_chosen(owner, stranger):
    for seconds in (40, 100, 200):
        ranked_win(stranger, seconds=seconds)
    assert ghost_in(owner.post(f"{open_room(owner)}ghost/"))["elapsed_ms"] // 20_000 == 5
    ranked_win(owner, seconds=170)
    assert ghost_in(owner.post(f"{open_room(owner)}ghost/"))["elapsed_ms"] // 20_000 == 10


def test_an_open_room_hears_of_a_ghost_and_of_a_rival(owner, stranger):
    race = open_room(owner)
    socket = owner.socket(f"/ws/{race}")
    assert refusal(owner, f"{race}ghost/") == "no_deals"
    ranked_win(stranger)
    wait_for(socket, lambda room: room["offers_ghost"])
    assert not stranger.post(f"{race}join/")["offers_ghost"]
    assert refusal(owner, f"{race}ghost/") == "not_allowed"


def _player(win):
    return Player.objects.filter(pk=win.player_id)


BARS = {
    "played": lambda me, win: GameRecord.objects.create(player=me, deal=win.deal),
    "studied": lambda me, win: Study.objects.create(player=me, deal_number=win.deal_id),
    "held": lambda _, win: Result.objects.filter(game=win).update(standing="held"),
    "struck": lambda _, win: StruckPlayer.objects.create(player=win.player),
    "a guest's": lambda _, win: _player(win).update(is_guest=True),
    "deactivated": lambda _, win: _player(win).update(is_active=False),
    "a coming daily": lambda _, win: DailyDeal.objects.update_or_create(
        day=days.today() + timedelta(days=900), defaults={"deal": win.deal}
    ),
    "being raced": lambda _, win: GameRecord.objects.create(
        player=make_player(), deal=win.deal, sealed_until=timezone.now() + timedelta(minutes=1)
    ),
}


@pytest.mark.parametrize("bar", BARS)
def test_some_wins_are_no_ghosts(owner, player, ghost, bar):
    race = open_room(owner)
    assert owner.get(race)["offers_ghost"]
    BARS[bar](player, ghost)
    assert not owner.get(race)["offers_ghost"]
    DailyDeal.objects.filter(deal=ghost.deal).delete()


def test_guests_race_one_ghost_at_once_and_outlast_its_account(ghost, device):
    guests = device(), device()
    races = [open_room(guest) for guest in guests]
    games = [guest.post(f"{race}ghost/")["game"] for guest, race in zip(guests, races, strict=True)]
    ghost.player.delete()
    win(guests[0].sit({"id": games[0]}))
    room = guests[0].get(races[0])
    assert (room["status"], [each["place"] for each in room["standings"]]) == ("finished", [1])


def test_a_guest_who_signs_in_as_the_ghosts_player_keeps_the_race_unranked(device):
    member, guest = make_member(), device()
    ranked_win(device(member))
    race = open_room(guest)
    game = guest.post(f"{race}ghost/")["game"]
    guest.submit("/accounts/login/", login=member.username, password=PASSWORD)
    assert not guest.get(f"games/{game}/")["ranked"]
    assert [each["you"] for each in guest.get(race)["standings"]] == [True]


def test_the_time_to_beat_shows_its_progress_to_whoever_plays_it(owner, stranger, ghost):
    link = "races/{id}/".format(**stranger.post(f"games/{ghost.pk}/challenge/"))
    assert owner.post(f"{link}join/")["standings"][0]["progress"][-1] == [ghost.elapsed_ms, 52]
    assert stranger.get(link)["standings"][0]["progress"] is None
