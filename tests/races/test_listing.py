import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.players.models import Player
from games.races import listing, rooms
from games.races.models import Race, Racer
from games.scores.pages import others
from tests.harness.accounts import make_player
from tests.harness.games import empty_boards
from tests.harness.lines import win
from tests.harness.waiting import eventually
from tests.races.test_races import run
from tests.scores.test_daily import begin


@pytest.fixture(autouse=True)
def nothing_to_show(server):
    Race.objects.update(listed=False)
    empty_boards()


def listed_room(host):
    race = f"races/{host.post('races/', difficulty='easy')['id']}/"
    assert host.post(f"{race}listing/", listed=True)["listed"]
    return race


def shown(client, page="/home/others/"):
    """The title and detail of each link in the strip, by its address."""
    link = r'href="/([^"]+)"><strong>(.*)</strong> <small>(.*)</small>'
    found = re.findall(link, client.request("GET", page).text)
    return {address: (title, detail) for address, title, detail in found}


def test_a_room_shows_only_while_its_host_lists_it(owner, player, stranger, device):
    race, visitor = f"races/{owner.post('races/', difficulty='hard')['id']}/", device()
    assert "is waiting" not in visitor.request("GET", "/home/others/").text
    owner.post(f"{race}listing/", listed=True)
    for page in ("/", "/home/", "/home/others/"):
        assert shown(visitor, page)[race] == ("Hard race", f"{player.username} is waiting")
    stranger.post(f"{race}join/")
    assert shown(owner, "/home/")[race][1] == f"{player.username} and 1 other are waiting"
    assert stranger.request("POST", f"{race}listing/", {"listed": False}).status_code == 403
    owner.post(f"{race}listing/", listed=False)
    assert race not in shown(visitor)


def test_a_room_that_is_deserted_or_full_is_left_out(owner, player):
    race = listed_room(owner)
    player.racing.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert race not in shown(owner)
    for _ in range(rooms.MOST_RACERS - 1):
        Racer.objects.create(race_id=race.split("/")[1], player=make_player())
    assert race not in shown(owner)
    owner.post(f"{race}leave/")
    assert race in shown(owner)


def test_a_deleted_or_deactivated_host_is_not_named(owner, player, device):
    leaver = make_player()
    races = {listed_room(owner), listed_room(device(leaver))}
    Player.objects.filter(pk=player.pk).update(is_active=False)
    leaver.delete()
    assert not races & shown(device()).keys()


def test_a_nickname_stays_text(device):
    guest = device()
    race = listed_room(guest)
    guest.post(f"{race}join/", nickname="<b>Sam")
    assert shown(guest)[race][1] == "&lt;b&gt;Sam (guest) is waiting"


def test_a_rematch_keeps_the_latest_choice_and_takes_its_race_s_place(owner, stranger):
    first = listed_room(owner)
    stranger.post(f"{first}join/")
    mine, _ = run(first, owner, stranger)
    assert shown(owner)[first] == ("Easy race", "Under way")
    assert 590_000 < owner.get(first)["ends_in_ms"] <= 600_000
    owner.send(mine, "resign")
    second = f"races/{owner.post(f'{first}rematch/')['id']}/"
    assert shown(owner).keys() & {first, second} == {second}
    owner.post(f"{second}listing/", listed=False)
    assert not shown(owner).keys() & {first, second}
    Race.objects.filter(pk=second.split("/")[1]).update(status=Race.Status.EXPIRED)
    assert not owner.post(f"{first}rematch/")["listed"]


def test_the_strip_is_short_and_takes_five_queries_however_much_goes_on(device):
    players = [make_player() for _ in range(5)]
    for player in players:
        win(begin(device, player)[1])
    for player in players:
        listed_room(device(player))
    eventually(lambda: shown(device())["daily/"][1].endswith(" and 2 others"))
    others.strip()
    with CaptureQueriesContext(connection) as queries:
        assert listing.MOST_SHOWN + 1 < len(others.strip()) <= listing.MOST_SHOWN + 3
    assert len(queries) == 5


def test_the_offline_page_has_no_strip(owner, player):
    race = listed_room(owner)
    worker = owner.request("GET", "/service-worker.js").text
    assert "next-steps" in worker
    assert race not in worker
    assert player.username not in worker
