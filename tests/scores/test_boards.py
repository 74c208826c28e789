import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.players.models import Player
from games.scores.boards import definitions, entries, ranking
from games.scores.hands import statistics
from games.scores.models import Band, Best
from games.scores.pages import history
from tests.harness.accounts import make_player
from tests.harness.games import ranked_win


def games_on(client, query=""):
    return [row["game"] for row in client.get(f"leaderboards/easy/?{query}")["results"]]


def test_a_ranked_win_is_listed_with_the_servers_time(owner, player, device):
    won = ranked_win(owner, "normal")
    (row,) = device().get("leaderboards/normal/")["results"]
    expected = {"rank": 1, "player": player.username, "game": won["id"]}
    assert row.items() >= (expected | {key: won[key] for key in ("elapsed_ms", "moves")}).items()
    assert games_on(owner) == []


def test_a_player_has_one_row_their_best(owner, player, enter):
    best = enter(player, seconds=50)
    enter(player, seconds=70)
    assert games_on(owner) == [best]
    better = enter(player, seconds=40)
    assert games_on(owner) == [better]


def test_ties_go_to_fewer_moves_and_then_to_the_earlier_win(owner, enter):
    later, earlier, shorter = enter(), enter(days_ago=1), enter(moves=49)
    assert games_on(owner) == [shorter, earlier, later]


def test_the_moves_board_ranks_against_par(owner, enter):
    over, under, level, quicker = (
        enter(moves=40, par=30),
        enter(moves=60, par=62),
        enter(par=50),
        enter(par=50, seconds=30),
    )
    assert games_on(owner, "by=moves") == [under, quicker, level, over]


def test_periods_and_the_unbroken_filter(owner, player, enter):
    old = enter(player, seconds=20, days_ago=8)
    undone = enter(player, seconds=30, unbroken=False)
    plain = enter(player, seconds=40)
    assert games_on(owner) == [old]
    assert games_on(owner, "period=week") == games_on(owner, "period=today") == [undone]
    assert games_on(owner, "period=today&unbroken=true") == [plain]


def test_your_rank_shows_off_the_page(owner, player, enter):
    for seconds in range(20, 75):
        enter(seconds=seconds)
    own = enter(player, seconds=74)
    first, second = owner.get("leaderboards/easy/"), owner.get("leaderboards/easy/?page=2")
    assert (len(first["results"]), first["has_next"], second["has_next"]) == (50, True, False)
    assert first["me"] == second["results"][-1]
    assert (first["me"]["rank"], first["me"]["game"]) == (56, own)
    page = owner.request("GET", "/leaderboards/").text
    assert f"/games/{own}/" in page
    assert "You are number <strong>56</strong>" in page


def test_the_number_of_queries_does_not_grow(player, enter):
    def count():
        with CaptureQueriesContext(connection) as queries:
            ranking.read_page(definitions.level_board("easy"), 1, player)
            history.read_history(player, history.HistoryFilter())
            statistics.statistics_of(player)
        return len(queries)

    enter(player)
    few = count()
    for _ in range(15):
        enter()
        enter(player)
    assert count() == few


@pytest.mark.parametrize(
    ("path", "status"), [("brutal/", 404), ("easy/?page=0", 400), ("easy/?by=luck", 400)]
)
def test_a_bad_address_is_refused(owner, path, status):
    assert owner.request("GET", f"leaderboards/{path}").status_code == status
    assert owner.request("GET", f"/leaderboards/{path}").status_code == status


def test_a_bad_filter_is_named(owner):
    assert "has a bad “day”" in owner.request("GET", "/daily/?day=junk").text
    assert "no such page of this list" in owner.request("GET", "/daily/?page=-1").text


def test_a_page_past_the_end_says_so(owner, enter):
    enter()
    assert "This board ends before page 9" in owner.request("GET", "/leaderboards/?page=9").text


def test_the_win_screen_gives_rank_and_personal_best(owner, enter):
    enter(seconds=20)
    first, slower = (
        owner.get(f"games/{ranked_win(owner, seconds=s)['id']}/placing/") for s in (60, 90)
    )
    assert (first["rank"], first["personal_best"]) == (2, True)
    assert (slower["rank"], slower["personal_best"]) == (2, False)


def test_past_days_and_weeks_are_cleared(player, enter):
    game = enter(player)
    rows, bands = Best.objects.count(), Band.objects.count()
    for span in ("d2020-01-01", "w2019-12-30", "x2020-01-01"):
        board = f"{span}:easy:time:0"
        Best.objects.create(board=board, player=player, score=1, won_at=1, result_id=game)
        Band.objects.create(board=board, floor=0, size=1)
    entries.clear_past_boards()
    assert (Best.objects.count(), Band.objects.count()) == (rows + 1, bands + 1)


def test_an_admin_strikes_a_result_or_a_player_and_undoes_it(device, owner, player, enter):
    admin = device(make_player(is_staff=True, is_superuser=True))
    best, second = enter(player, seconds=30), enter(player, seconds=40)

    def act(action):
        admin.submit("/admin/scores/result/", action=action, _selected_action=best)
        return games_on(owner)

    assert admin.submit(f"/admin/scores/result/{best}/delete/", post="yes").status_code == 403
    assert act("strike_results") == [second]
    assert act("list_results") == [best]
    for standing, shown in (("held", second), ("listed", best)):
        admin.submit(f"/admin/scores/result/{best}/change/", standing=standing)
        assert games_on(owner) == [shown]
    assert act("strike_players") == []
    assert "but its player is struck" in admin.request("GET", "/admin/scores/result/").text
    assert "your account" in owner.get(f"games/{ranked_win(owner)['id']}/placing/")["text"]
    assert "your account" in owner.request("GET", "/leaderboards/").text
    assert games_on(owner) == []
    assert [game["standing"] for game in owner.get("me/games/")["results"]] == ["struck"] * 3
    admin.submit(f"/admin/scores/struckplayer/{player.struck.pk}/delete/", post="yes")
    assert games_on(owner) == [best]
    assert player.username in admin.request("GET", "/admin/admin/logentry/").text
    onlooker = device().socket("/ws/leaderboards/")
    selection = {"action": "delete_selected", "_selected_action": player.pk}
    admin.submit("/admin/players/player/", **selection, post="yes")
    assert onlooker.receive(10) == {"type": "changed"}
    assert games_on(device()) == []
    assert not LogEntry.objects.filter(object_repr__contains=player.username).exists()


def test_an_admin_finds_results_by_username_or_game(device, player, enter):
    admin = device(make_player(is_staff=True, is_superuser=True))
    games = [enter(player), enter(player), enter()]

    def found(term):
        page = admin.request("GET", "/admin/scores/result/", params={"q": term}).text
        return [game for game in games if f"/games/{game}/" in page]

    assert found(f" {player.username} ") == games[:2]
    assert found(games[2]) == games[2:]
    assert found("nobody") == []


@pytest.mark.parametrize("restored", [False, True])
def test_a_deletion_takes_only_that_player_from_the_history_even_if_renamed(
    device, player, enter, restored
):
    admin = device(make_player(is_staff=True, is_superuser=True))
    old_name, namesake = player.username, make_player()
    # Earlier releases allowed names that differ only in case.
    namesake.username = old_name.swapcase()
    Player.objects.filter(pk=namesake.pk).update(username=namesake.username)
    for action in ("strike_results", "strike_players"):
        wins = [enter(player), enter(namesake)]
        admin.submit("/admin/scores/result/", action=action, _selected_action=wins)
    if restored:
        admin.submit(f"/admin/scores/struckplayer/{player.struck.pk}/delete/", post="yes")
    player.username += "-renamed"
    player.save()
    player.delete()
    subjects = " ".join(LogEntry.objects.values_list("object_repr", flat=True))
    assert (subjects.count(old_name), subjects.count(namesake.username)) == (0, 2)
