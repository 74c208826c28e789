"""Data stored by release cfe45e0 opens under today's code with the same answers."""

import time
from itertools import groupby

import pytest
from django.db import connection

from games.solver.api import warm_up
from tests.harness.lines import any_move
from tests.released.restoring import check_pars, recorded_answer, recorded_part, upgraded

pytestmark = pytest.mark.database

# The dumps hold one race. This adds another, with two rematches.
REMATCHES = """
INSERT INTO races_race (id, level, status, active_at, rematch_id) VALUES
('c', 'easy', 'finished', CURRENT_TIMESTAMP, NULL),
('b', 'easy', 'finished', CURRENT_TIMESTAMP, 'c'),
('a', 'easy', 'finished', CURRENT_TIMESTAMP, 'b');
"""
# The admin's deal is so small that its old par was already right.
POOR_PAR = """
UPDATE deals_deal SET par = 1947 WHERE NOT shipped;
UPDATE play_gamerecord SET par = 1947 WHERE layout <> '';
"""


@pytest.fixture
def site(server, tmp_path):
    """`server` has started PostgreSQL, if in use."""
    data = f"cfe45e0/{connection.vendor}"
    with upgraded(data, tmp_path, POOR_PAR + REMATCHES, PYTHONPATH="") as site:
        site.clients["token"] = site.client(token=site.token)
        site.clients["visitor"] = site.client()
        yield site


def without_counts(record):
    return {key: record[key] for key in ("best_ms", "median_ms", "progress")}


def check_every_answer(site):
    labels = {game: label for label, game in site.games.items()}
    for name, path, recorded in site.answers:
        answer = site.clients[name].get(path)
        if path == "me/statistics/":
            # These now count hands, and not games. `check_streaks` covers them.
            recorded = {level: without_counts(record) for level, record in recorded.items()}
        label = labels.get(path.split("/")[1], "")
        assert recorded_part(answer, recorded) == recorded, f"{name} asked for {path} {label}"


def check_moves_boards(site):
    """Each player's best listed win, scored against the par that its deal has now."""
    pars = dict(site.query("SELECT number, par FROM deals_deal"))
    for level in ("easy", "normal", "hard"):
        bests = []
        for name in ("first", "second"):
            wins = [
                (game["moves"] - pars[game["deal"]], game["elapsed_ms"], game["id"])
                for game in recorded_answer(site, name, "me/games/")["results"]
                if (game["difficulty"], game["status"]) == (level, "won")
                if game["ranked"] and not game["standing"]
            ]
            bests += sorted(wins)[:1]
        rows = site.clients["visitor"].get(f"leaderboards/{level}/?by=moves")["results"]
        shown = [(row["rank"], row["over_par"], row["elapsed_ms"], row["game"]) for row in rows]
        assert shown == [(rank, *best) for rank, best in enumerate(sorted(bests), 1)], level


def check_streaks(site):
    """(Current, best) on Easy, Normal and Hard, from the games that the maker plays."""
    expected = {
        # Normal is a race won, after a hand and a restart that are both unfinished.
        "first": [(1, 1), (1, 1), (1, 1)],
        # The win on Normal is struck, and the one on Hard is held.
        "second": [(2, 2), (0, 0), (0, 0)],
        "struck": [(1, 1), (0, 0), (0, 0)],
        "guest": [(1, 1), (0, 0), (0, 0)],
    }
    for name, streaks in expected.items():
        levels = list(site.clients[name].get("me/statistics/").values())[:3]
        assert [(level["streak"], level["best_streak"]) for level in levels] == streaks, name
    levels = list(site.clients["second"].get("me/statistics/").values())[:3]
    assert [level["ranked"]["won"] for level in levels] == [2, 0, 1]
    for measure in ("streak", "best_streak"):
        board = site.clients["first"].get(f"leaderboards/easy/?by={measure}")
        rows = [(row["rank"], row["player"], row["streak"]) for row in board["results"]]
        assert rows == [(1, "second", 2), (2, "first", 1)]
        assert board["me"] == board["results"][1]
    # A later win went past this unfinished hand, so it counts for nothing.
    assert not site.clients["first"].get(f"games/{site.games['restart']}/streak/")["at_stake"]
    assert site.query("SELECT id FROM play_gamerecord WHERE hinted_at IS NOT NULL") == [
        (site.games["hinted"],)
    ]


def check_paused_games_play_on(site):
    """A paused game hides its cards, and the moves that Undo and Redo would reach."""
    for (name, label), replies in groupby(site.replies, lambda reply: reply[:2]):
        with site.clients[name].sit({"id": site.games[label]}) as socket:
            paused_at, began = socket.state["elapsed_ms"], time.monotonic()
            for _, _, kind, recorded in replies:
                state = socket.do(kind)
                assert 0 <= state["elapsed_ms"] - paused_at <= (time.monotonic() - began + 1) * 1000
                del recorded["elapsed_ms"]
                assert recorded_part(state, recorded) == recorded, f"{kind} in {label}"
            assert socket.do("move", **any_move(state))["moves"] == state["moves"] + 1


def check_people_get_in(site):
    visitor = site.clients["visitor"]
    assert visitor.request("GET", f"/watch/{site.share_key}/").status_code == 200
    assert site.clients["admin"].request("GET", "/admin/scores/result/").status_code == 200
    visitor.submit("/accounts/login/", login="first", password=site.password)
    recorded = recorded_answer(site, "first", "me/")
    assert recorded_part(visitor.get("me/"), recorded) == recorded
    assert visitor.new_game(difficulty="easy")["ranked"]


def test_released_data_opens_whole(site):
    """One test, because the server takes most of its time and the later checks change the data."""
    check_every_answer(site)
    assert site.query("SELECT series FROM races_race WHERE id IN ('a', 'b', 'c')") == [("a",)] * 3
    # Compiled here, if need be, so that no wait is for the compiler.
    warm_up()
    check_pars(site)
    check_moves_boards(site)
    check_streaks(site)
    check_paused_games_play_on(site)
    check_people_get_in(site)
