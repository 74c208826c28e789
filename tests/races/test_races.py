from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.models import GameRecord
from games.players.models import ApiToken
from games.races.models import Race, Racer
from games.races.periodic import clear_idle_rooms
from tests.harness.accounts import make_player
from tests.harness.lines import any_move, play, win, winning_line
from tests.harness.waiting import eventually


@pytest.fixture
def race(owner, stranger):
    race = f"races/{owner.post('races/', difficulty='easy')['id']}/"
    stranger.post(f"{race}join/")
    return race


def rows(race):
    return Race.objects.filter(pk=race.split("/")[1])


def run(race, host, *others):
    """Start, skip the countdown, and give each racer's first state."""
    host.post(f"{race}start/")
    rows(race).update(starts_at=timezone.now())
    eventually(lambda: host.get(race)["game"])
    return [client.get(f"games/{client.get(race)['game']}/") for client in (host, *others)]


def refusal(client, path):
    return client.request("POST", path).json()["code"]


def wait_for(socket, check):
    while not check(room := socket.receive(15)["race"]):
        pass
    return room


def test_players_see_each_other_arrive_guests_too(owner, race, device):
    socket = owner.socket(f"/ws/{race}")
    device().post(f"{race}join/")
    room = wait_for(socket, lambda room: len(room["standings"]) == 3)
    assert [(s["host"], s["you"]) for s in room["standings"]] == [
        (True, True),
        (False, False),
        (False, False),
    ]
    assert room["standings"][2]["player"].startswith("Guest ")


def test_there_is_no_deal_until_the_countdown_ends(owner, player, stranger, race):
    socket = stranger.socket(f"/ws/{race}")
    room = owner.post(f"{race}start/")
    assert (room["status"], room["game"]) == ("countdown", None)
    assert 4000 < room["starts_in_ms"] <= 5000
    assert not player.games.exists()
    theirs = wait_for(socket, lambda room: room["game"])["game"]
    games = GameRecord.objects.filter(pk__in=[theirs, owner.get(race)["game"]])
    assert len(games) == 2
    assert len({(game.deal_id, game.started_at, game.time_limit_ms) for game in games}) == 1


def test_progress_is_live_and_the_server_orders_the_finish(owner, stranger, race):
    mine, theirs = run(race, owner, stranger)
    watching, playing = owner.socket(f"/ws/{race}"), stranger.sit(theirs)
    *line, last = winning_line(theirs)
    home = sum(play(playing, line)["foundations"].values())
    room = wait_for(watching, lambda room: room["standings"][0]["cards_home"] == home)
    assert theirs["id"] not in str(room)
    play(playing, [last])
    assert owner.request("GET", f"games/{theirs['id']}/replay/").status_code in (403, 404)
    win(owner.sit(mine))
    room = wait_for(watching, lambda room: room["status"] == "finished")
    assert [(s["place"], s["game"]) for s in room["standings"]] == [
        (1, theirs["id"]),
        (2, mine["id"]),
    ]


def test_staff_in_a_race_cannot_watch_a_rival_who_has_won(owner, player, stranger, race):
    player.is_staff = True
    player.save()
    _, theirs = run(race, owner, stranger)
    win(stranger.sit(theirs))
    assert owner.request("GET", f"games/{theirs['id']}/replay/").status_code == 403


def test_no_hints_no_pause_and_restart_keeps_the_clock(owner, stranger, race):
    (state,) = run(race, owner)
    socket = owner.sit(state)
    assert [socket.send(kind)["code"] for kind in ("hint", "pause")] == ["not_allowed"] * 2
    assert refusal(owner, f"games/{state['id']}/outlook/") == "not_allowed"
    assert state["deal"] is None
    socket.do("move", **any_move(state))
    socket.do("undo")
    before = socket.do("redo")
    socket.close()
    again = owner.new_game(replaces=state["id"])
    assert (again["id"], again["columns"], again["status"]) == (
        state["id"],
        state["columns"],
        "playing",
    )
    assert again["elapsed_ms"] >= before["elapsed_ms"]


def test_a_race_ends_at_its_limit_and_its_replays_open_to_the_racers(owner, stranger, race, device):
    owner.post(f"{race}start/")
    rows(race).update(starts_at=timezone.now())
    eventually(lambda: owner.get(race)["game"])
    past = timezone.now() - timedelta(seconds=601)
    GameRecord.objects.filter(racer__race__in=rows(race)).update(started_at=past, deadline=past)
    eventually(lambda: owner.get(race)["status"] == "finished")
    for standing in owner.get(race)["standings"]:
        assert standing["place"] is None
        assert owner.get(f"games/{standing['game']}/replay/")["status"] == "lost"
        assert device().request("GET", f"games/{standing['game']}/replay/").status_code == 404


def test_a_rematch_gathers_the_racers_in_one_new_room(owner, stranger, race):
    states = run(race, owner, stranger)
    assert refusal(owner, f"{race}rematch/") == "forbidden"
    for client, state in zip((owner, stranger), states, strict=True):
        client.send(state, "resign")
    first, second = stranger.post(f"{race}rematch/"), owner.post(f"{race}rematch/")
    assert first["id"] == second["id"] == owner.get(race)["rematch"]
    assert len(second["standings"]) == 2


def test_a_rematch_that_is_counting_down_has_started(owner, stranger, race, device):
    late = device()
    late.post(f"{race}join/")
    clients = owner, stranger, late
    for client, state in zip(clients, run(race, *clients), strict=True):
        client.send(state, "resign")
    (rematch,) = {client.post(f"{race}rematch/")["id"] for client in (owner, stranger)}
    owner.post(f"races/{rematch}/start/")
    assert refusal(late, f"{race}rematch/") == "started"
    assert stranger.post(f"{race}rematch/")["id"] == rematch


@pytest.mark.parametrize("while_racing", [False, True])
def test_a_place_outlasts_the_winners_account(owner, player, stranger, race, while_racing):
    mine, theirs = run(race, owner, stranger)
    win(owner.sit(mine))
    if while_racing:
        player.delete()
    win(stranger.sit(theirs))
    if not while_racing:
        player.delete()
    room = stranger.get(race)
    assert ([s["place"] for s in room["standings"]], room["racers"]) == ([2], 2)
    assert "2nd of 2" in stranger.request("GET", "/games/").text


def test_a_look_at_the_deal_during_a_race_is_a_head_start(owner, stranger, race):
    mine, _ = run(race, owner, stranger)
    stranger.post("replays/", deal=owner.send(mine, "resign")["game"]["deal"], moves="1a")
    assert [s["you"] for s in stranger.get(race)["standings"] if s["head_start"]] == [True]


def test_only_the_host_starts_and_not_alone(owner, stranger, race):
    assert refusal(stranger, f"{race}start/") == "forbidden"
    stranger.post(f"{race}leave/")
    assert refusal(owner, f"{race}start/") == "too_few"


@pytest.mark.parametrize("how", ["leaves", "vanishes"])
def test_a_host_who_goes_does_not_strand_the_room(owner, player, stranger, race, device, how):
    device().post(f"{race}join/")
    if how == "leaves":
        owner.post(f"{race}leave/")
    else:
        Racer.objects.filter(player=player).update(seen_at=timezone.now() - timedelta(seconds=16))
    assert stranger.post(f"{race}start/")["status"] == "countdown"


def test_late_and_surplus_joiners_are_told_why(owner, race, device):
    for _ in range(30):
        device().post(f"{race}join/")
    assert refusal(device(), f"{race}join/") == "full"
    owner.post(f"{race}start/")
    assert refusal(device(), f"{race}join/") == "started"
    assert len(owner.post(f"{race}join/")["standings"]) == 32


def test_idle_rooms_expire_and_are_then_cleared(owner, race, device):
    rows(race).update(active_at=timezone.now() - timedelta(days=2))
    clear_idle_rooms()
    assert refusal(device(), f"{race}join/") in ("expired", "not_found")
    clear_idle_rooms()
    assert owner.request("GET", race).status_code == 404


def test_someone_who_closes_the_room_is_away_until_they_return(owner, stranger, race):
    watching, page = owner.socket(f"/ws/{race}"), stranger.socket(f"/ws/{race}")
    page.receive()
    page.close()
    wait_for(watching, lambda room: room["standings"][1]["away"])
    assert refusal(owner, f"{race}start/") == "too_few"
    stranger.socket(f"/ws/{race}")
    wait_for(watching, lambda room: not room["standings"][1]["away"])


def test_someone_away_at_the_deal_is_left_out_but_a_script_is_not(owner, race, device):
    absent, scripted = make_player(), make_player()
    device(absent).post(f"{race}join/")
    device(token=ApiToken.issue(scripted, "bot")).post(f"{race}join/")
    gone = timezone.now() - timedelta(minutes=1)
    Racer.objects.filter(player__in=[absent, scripted]).update(seen_at=gone)
    run(race, owner)
    assert (absent.games.count(), scripted.games.count()) == (0, 1)
    assert len(owner.get(race)["standings"]) == 3


def test_the_host_removes_a_player(owner, stranger, race):
    host, other = (standing["id"] for standing in owner.get(race)["standings"])
    assert stranger.request("POST", f"{race}remove/", {"racer": host}).status_code == 403
    assert [s["id"] for s in owner.post(f"{race}remove/", racer=other)["standings"]] == [host]


def test_a_score_is_kept_across_rematches_and_my_games_names_the_rivals(
    owner, player, stranger, race
):
    first = race
    for winner, loser in ((stranger, owner), (owner, stranger)):
        states = dict(zip((owner, stranger), run(race, owner, stranger), strict=True))
        assert owner.get(first)["rematch"] is None
        win(winner.sit(states[winner]))
        loser.send(states[loser], "resign")
        assert [s["gave_up"] for s in owner.get(race)["standings"]] == [False, True]
        # The first race's page leads to the same room as the latest one's.
        finished, race = race, f"races/{owner.post(f'{race}rematch/')['id']}/"
        room = stranger.post(f"{first}rematch/")
    assert (room["round"], [s["wins"] for s in room["standings"]]) == (3, [1, 1])
    latest, before = (game["race"] for game in stranger.get("me/games/")["results"][:2])
    race_id = finished.split("/")[1]
    assert latest == {"id": race_id, "place": None, "rivals": [player.name], "racers": 2}
    assert before["place"] == 1
    page = stranger.request("GET", "/games/").text
    assert f'href="/{finished}">Against {player.name}<' in page
    assert "1st of 2" in page


def test_a_win_says_when_it_opens_and_a_link_opens_to_a_finished_rival(
    owner, stranger, race, device
):
    mine, theirs = run(race, owner, stranger)
    link = f"/watch/{stranger.share(theirs['id'])}/"
    assert [c.request("GET", link).status_code for c in (owner, stranger)] == [403, 200]
    win(owner.sit(mine))
    assert owner.request("GET", link).status_code == 200
    page = device().request("GET", f"/games/{mine['id']}/")
    assert page.status_code == 403
    assert "when it ends, in 10\xa0minutes at the latest" in page.text
    stranger.send(theirs, "resign")
    eventually(lambda: device().request("GET", f"/games/{mine['id']}/").is_success)


def test_a_nickname_is_always_marked_as_a_guests(owner, player, race, device):
    guest = device()
    for typed, shown in ((f" {player.name} ", player.name), ("<b>Zoë  李</b>", "<b>Zoë 李</b>")):
        own = guest.post(f"{race}join/", nickname=typed)["standings"][2]
        assert (own["player"], own["nickname"]) == (f"{shown} (guest)", shown)
    assert guest.get("/accounts/download/")["nickname"] == [shown]
    assert "<b>Zo" not in guest.request("GET", f"/{race}").text
    for bad in ("x" * 21, "ann\u202e", "a\0", "\u200d"):
        assert guest.request("POST", f"{race}join/", {"nickname": bad}).status_code == 400
    assert owner.request("POST", f"{race}join/", {"nickname": "ann"}).status_code == 403
    assert guest.post(f"{race}join/", nickname="")["standings"][2]["player"].startswith("Guest ")


def test_a_countdown_ends_though_its_racers_are_gone(owner, race):
    owner.post(f"{race}start/")
    Racer.objects.filter(race__in=rows(race)).delete()
    rows(race).update(starts_at=timezone.now())
    assert eventually(lambda: rows(race).get().status == "waiting")


def test_a_racers_practice_is_sealed_until_the_race_ends(owner, stranger, race, device):
    mine, theirs = run(race, owner, stranger)
    number = owner.send(mine, "resign")["game"]["deal"]
    outsider = device()
    practice, unrelated = (
        f"/watch/{client.share(client.new_game(deal=number)['id'])}/"
        for client in (owner, outsider)
    )

    def statuses(link):
        return [client.request("GET", link).status_code for client in (stranger, device())]

    assert (statuses(practice), statuses(unrelated)) == ([403, 403], [403, 200])
    stranger.send(theirs, "resign")
    assert statuses(practice) == statuses(unrelated) == [200, 200]
