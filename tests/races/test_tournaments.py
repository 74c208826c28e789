import csv
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.deals import hooks as deal_hooks
from games.deals.models import Deal
from games.play import deal_results
from games.play.models import GameRecord
from games.players import hooks
from games.players.models import Player
from games.races.tournaments import organising, results
from games.races.tournaments.models import Entry, Schedule, Tournament
from games.scores.boards.results import set_standing
from games.scores.contests import Score, ranked
from tests.harness.accounts import make_player
from tests.harness.lines import win
from tests.harness.waiting import eventually


def made(organiser, **wish):
    wish = {"name": "Club night", "difficulty": "easy", "deals": 2, "minutes": 60} | wish
    return f"tournaments/{organiser.post('tournaments/', **wish)['id']}/"


def won(client, path):
    with client.sit(client.post(f"{path}next/")) as socket:
        return win(socket)


def lost(client, path):
    return client.send(client.post(f"{path}next/"), "resign")["game"]


def refusal(client, path, **body):
    return client.request("POST", path, body).json()["code"]


def close(path, seconds=0):
    key, end = path.split("/")[1], timezone.now() + timedelta(seconds=seconds)
    Tournament.objects.filter(pk=key).update(ends_at=end)
    GameRecord.objects.filter(contest__contains=key).update(sealed_until=end)


def test_most_wins_leads_then_least_time_and_equals_share_a_rank():
    scores = [Score(1, 5), Score(2, 90), Score(0, 0), Score(1, 5), Score(1, 4)]
    found = ranked(range(5), scores.__getitem__)
    assert found == [(1, 1), (2, 4), (3, 0), (3, 3), (5, 2)]


def test_players_take_the_same_deals_in_order_at_their_own_pace(owner, player, device):
    path, guest = made(owner), device()
    first = owner.post(f"{path}next/")
    assert (first["deal"], first["terms"]["coachable"], first["ranked"]) == (None, False, True)
    assert device(player).post(f"{path}next/")["id"] == first["id"]
    own = [won(owner, path), lost(owner, path)]
    assert refusal(owner, f"{path}next/") == "finished"

    guest.post(f"{path}next/", nickname="=Sam")
    others = [won(guest, path), won(guest, path)]
    assert [game["deal"] for game in others] == [game["deal"] for game in own]
    assert own[0]["deal"] != own[1]["deal"]
    rows = owner.get(path)["standings"]
    assert [(row["rank"], row["player"], row["wins"], row["elapsed_ms"]) for row in rows] == [
        (1, "=Sam (guest)", 2, sum(game["elapsed_ms"] for game in others)),
        (2, player.name, 1, own[0]["elapsed_ms"]),
    ]
    assert owner.get("me/statistics/")["easy"]["streak"] == 0
    sheet = list(csv.reader(device().request("GET", f"/{path}results.csv").text.splitlines()))
    assert (sheet[1][:3], sheet[2][-2]) == (["1", "'=Sam (guest)", "2"], "lost")


def test_a_deal_is_secret_until_it_is_finished_or_the_window_closes(owner, stranger, device):
    path, visitor = made(owner), device()
    game = lost(stranger, path)
    practice = stranger.new_game(deal=game["deal"])
    secrets = [f"games/{game['id']}/{part}/" for part in ("replay", "analysis", "export")]
    secrets.append(f"/watch/{stranger.share(practice['id'])}/")
    before = Deal.objects.get(pk=game["deal"]).played
    deal_results.recount([game["deal"]])
    assert Deal.objects.get(pk=game["deal"]).played == before
    assert game["deal"] in deal_hooks.promised_deals()
    owner.post(f"{path}next/")
    for client in (owner, visitor):
        assert {client.request("GET", each).status_code for each in secrets} == {403}
        assert client.get(path)["numbers"] == []
        for page in (path, f"/{path}", f"/{path}results.csv"):
            assert game["id"] not in client.request("GET", page).text

    lost(owner, path)
    assert owner.get(secrets[0])["deal"] == game["deal"]
    second = lost(stranger, path)
    assert owner.request("GET", f"games/{second['id']}/replay/").status_code == 403
    close(path)
    assert visitor.get(f"games/{second['id']}/replay/")["deal"] == second["deal"]
    assert visitor.get(path)["numbers"] == [game["deal"], second["deal"]]


def test_the_close_ends_a_game_and_gives_the_podium(owner, player, stranger):
    path = made(owner, name="<b>Night</b>")
    won(owner, path)
    close(path, seconds=2)
    late = stranger.post(f"{path}next/")
    assert late["time_limit_ms"] <= 2000

    eventually(lambda: Entry.objects.get(player=player).place == 1, 30)
    assert [cell["status"] for cell in stranger.get(path)["me"]["deals"]] == ["lost"]
    assert refusal(stranger, f"{path}next/") == "closed"
    page = stranger.request("GET", f"/players/{player.name}/").text
    assert "&lt;b&gt;Night" in page and "1st of 2" in page and path not in page

    for standing, wins in (("struck", 0), ("listed", 1)):
        set_standing([player.results.get()], standing)
        assert owner.get(path)["me"]["wins"] == wins
        eventually(lambda wins=wins: bool(Entry.objects.get(player=player).place) == wins, 30)
    player.delete()
    rows = stranger.get(path)["standings"]
    assert (rows[0]["rank"], rows[0]["player"]) == (1, "A former player")


def test_a_result_that_a_crash_left_is_collected_once(owner):
    path = made(owner)
    game = owner.post(f"{path}next/")
    ending = {"status": "won", "elapsed_ms": 9000, "ended_at": timezone.now()}
    GameRecord.objects.filter(pk=game["id"]).update(**ending)
    results.catch_up()
    results.catch_up()
    me = owner.get(path)["me"]
    assert (me["wins"], me["elapsed_ms"], len(me["deals"])) == (1, 9000, 1)


def test_the_organiser_removes_a_player_and_cancels(owner, stranger, device):
    path = made(owner)
    game = lost(stranger, path)
    with owner.socket(f"/ws/{path}") as socket:
        owner.post(f"{path}remove/", player=stranger.get(path)["me"]["id"])
        assert socket.receive() == {"type": "changed"}
    assert (owner.get(path)["standings"], refusal(stranger, f"{path}next/")) == ([], "forbidden")

    with owner.sit(owner.post(f"{path}next/")) as socket:
        assert owner.post(f"{path}cancel/")["status"] == "cancelled"
        late = win(socket)
    assert owner.get(path)["me"]["wins"] == 0
    assert owner.get(f"games/{late['id']}/placing/")["can_challenge"]
    assert refusal(owner, f"{path}next/") == "closed"
    assert device().get(f"games/{game['id']}/replay/")["deal"] == game["deal"]


def test_an_entry_follows_its_guest_and_goes_with_its_account(owner, player, device):
    path, guest, account = made(owner), device(), make_player()
    game = won(guest, path)
    hooks.adopt(Player.objects.get(games=game["id"]), account)
    assert device(account).get(path)["next_deal"] == 2
    assert path.split("/")[1] in device(account).request("GET", "/accounts/download/").text

    account.delete()
    player.delete()
    assert device().get(path)["standings"] == []


@pytest.mark.parametrize(
    "wish",
    [{"name": " "}, {"name": "a\u202eb"}, {"deals": 49}, {"minutes": 9}, {"minutes": 44_641},
     {"starts_at": "2100-01-01T00:00:00Z"}, {"starts_at": "2030-01-01T00:00:00"}],
)  # fmt: skip
def test_a_tournament_outside_the_limits_is_refused(owner, wish):
    wish = {"name": "a", "difficulty": "easy"} | wish
    assert refusal(owner, "tournaments/", **wish) == "malformed"


def test_one_that_starts_later_cannot_be_played_yet(owner):
    path = made(owner, starts_at=(timezone.now() + timedelta(hours=1)).isoformat())
    assert refusal(owner, f"{path}next/") == "not_started"
    assert "Starts in 1" in owner.request("GET", f"/{path}").text


def test_the_site_runs_a_weekly_one(device):
    assert eventually(lambda: "Weekly tournament" in device().request("GET", "/tournaments/").text)


def test_a_schedule_keeps_its_hour_through_summer_time(server, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    fields = {"name": "Fridays", "first_day": date(2026, 3, 6), "at": "19:00"}
    schedule = Schedule.objects.create(enabled=False, **fields)
    schedule.refresh_from_db()
    starts = []
    for now in ("03-27T18:30", "03-27T19:30", "04-03T17:30"):
        moment = datetime.fromisoformat(f"2026-{now}").replace(tzinfo=UTC)
        starts.append(f"{organising.next_start(schedule, moment):%m-%dT%H:%M}")
    assert starts == ["03-27T18:00", "04-03T17:00", "04-03T17:00"]
