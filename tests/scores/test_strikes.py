"""What a player is told of a strike, and what else takes them off the boards."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from games.players.models import Player
from games.scores import scoring
from games.scores.models import StruckPlayer
from tests.harness.accounts import make_player
from tests.scores.test_boards import games_on

RESULTS = "/admin/scores/result/"


@pytest.fixture
def admin(device):
    return device(make_player(is_staff=True, is_superuser=True))


def told(client):
    return [notice["text"] for notice in client.get("notices/")["notices"]]


def test_wins_struck_together_are_one_notice(admin, owner, player, stranger, enter):
    wins = [enter(player) for _ in range(3)]
    for reason in ("A <b>bot</b> 100%", ""):
        admin.submit(RESULTS, action="strike_results", _selected_action=wins, reason=reason)
    text = "An admin has taken {} wins of yours off the leaderboards. Reason: A <b>bot</b> 100%"
    assert (told(owner), told(stranger)) == ([text.format(3)], [])
    admin.submit(RESULTS, action="list_results", _selected_action=wins[0])
    [notice] = owner.get("notices/")["notices"]
    assert notice["text"] == text.format(2)
    stranger.post(f"notices/{notice['id']}/dismiss/")
    assert told(owner)
    assert owner.post(f"notices/{notice['id']}/dismiss/") == {"notices": []}
    assert "A <b>bot</b>" in owner.request("GET", "/accounts/download/").text


def test_a_results_page_sets_and_corrects_the_reason(admin, owner, player, enter):
    page = f"{RESULTS}{enter(player)}/change/"
    for reason in ("Solvr", "Solver"):
        admin.submit(page, standing="struck", reason=reason)
        assert [text.split("Reason: ")[1] for text in told(owner)] == [reason]
    assert 'value="Solver"' in admin.request("GET", page).text


def test_a_struck_player_sees_the_reason_and_never_the_note(admin, owner, player, enter):
    admin.submit(RESULTS, action="strike_players", _selected_action=enter(player), reason="Bot")
    entry = f"/admin/scores/struckplayer/{StruckPlayer.objects.get(player=player).pk}/"
    assert admin.submit(f"{entry}change/", reason="Bot", note="Ann told us").status_code == 302
    assert told(owner) == ["An admin has taken your account off the leaderboards. Reason: Bot"]
    assert "Ann told us" not in owner.request("GET", "/accounts/download/").text
    admin.submit(f"{entry}delete/", post="yes")
    assert told(owner) == []


def test_a_deactivated_player_is_off_the_boards_until_reactivated(admin, stranger, player, enter):
    win, page = enter(player), f"/admin/players/player/{player.pk}/change/"
    form = {"username": player.username, "date_joined_0": "2024-01-01", "date_joined_1": "00:00"}
    admin.submit(page, **form)
    assert games_on(stranger) == []
    assert "its player is deactivated" in admin.request("GET", RESULTS).text
    admin.submit(page, **form, is_active="on")
    assert games_on(stranger) == [win]


def test_an_upgrade_takes_inactive_players_off_the_boards(stranger, player, enter):
    _, other = enter(player), enter()
    Player.objects.filter(pk=player.pk).update(is_active=False)
    migration = import_module("games.scores.migrations.0016_reasons_and_inactive_players")
    migration.rescore_inactive_players(apps, None)
    scoring.catch_up_on_everyone()
    assert games_on(stranger) == [other]


def test_results_sort_by_moves_over_par_and_by_pace(admin, player, enter):
    games = [enter(player, moves=moves) for moves in (50, 43, 70)]
    for column in (6, 7):
        page = admin.request("GET", RESULTS, params={"q": player.username, "o": column}).text
        assert re.findall(r'href="/games/(\w+)/"', page) == [games[1], games[0], games[2]]
        assert re.findall(r'field-moves_over_par">(.*?)<', page) == ["-2", "+5", "+25"]
