"""Form: its rule, its board, and what a player is told of it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from games.scores import scoring
from games.scores.boards import bands, definitions, entries, results
from games.scores.hands.form import LISTED_FOR_MS
from games.scores.models import Best, StruckPlayer
from tests.harness.accounts import make_player
from tests.harness.games import empty_boards, ranked_win
from tests.scores.test_streaks import OPEN, REPLACED, WON, follow, store


def won(seconds, **fields):
    return [WON | {"elapsed_ms": seconds * 1000} | fields]


LOST = [{"status": "lost", "elapsed_ms": 1000}]
# Ten to 90 seconds.
NINE = [won(seconds) for seconds in range(10, 100, 10)]
THIRD_TRY = [REPLACED | {"elapsed_ms": 20_000}, REPLACED | {"elapsed_ms": 22_000}, *won(10)]
FORMS = {
    "nine hands": (NINE, None),
    "ten wins": ([*NINE, won(100)], 55),
    "only the last ten": ([won(9), won(9), *NINE, won(100)], 55),
    "a quick loss is the slowest": ([*NINE, LOST], 55),
    "four losses": ([*NINE[:6], *[LOST] * 4], 55),
    "five losses": ([*NINE[:5], *[LOST] * 5], None),
    "every try is timed": ([*NINE, THIRD_TRY], 51),
    "a held win": ([*NINE, won(1)], None),
    "an open hand": ([*NINE, [OPEN]], None),
    "a race": ([*NINE, won(60, contest="race:a")], None),
    "another level": ([*NINE, won(60, level="hard")], None),
}


def play(player, hands, first=0):
    """Gives the last game."""
    for number, tries in enumerate(hands, first):
        *_, last = store(player, number, tries)
        follow(player, last.deal_id)
    return last


def board(client):
    rows = client.get("leaderboards/easy/?by=form")["results"]
    return [(row["rank"], row["player"], row["form_ms"] / 1000) for row in rows]


@pytest.mark.parametrize(("hands", "seconds"), FORMS.values(), ids=FORMS)
def test_form(owner, player, hands, seconds):
    play(player, hands)
    expected = [(1, player.name, seconds)] if seconds else []
    assert board(owner) == expected
    scoring.rebuild(player.pk)
    assert board(owner) == expected


def test_each_hand_says_which_way_form_moved(owner, player):
    assert owner.get(f"games/{play(player, NINE).pk}/streak/")["form_text"] == ""
    steps = [
        (won(100), "Your form, the median of your last ten hands, is 0:55.0."),
        (LOST, "Your form slips from 0:55.0 to 1:05.0."),
        (won(20), "Your form stays at 1:05.0."),
        (won(20), "Your form stays at 1:05.0."),
        (won(20), "Your form stays at 1:05.0."),
        (won(20), "Your form stays at 1:05.0."),
        (won(20), "Your form improves from 1:05.0 to 0:45.0."),
    ]
    for number, (hand, text) in enumerate(steps, 9):
        assert owner.get(f"games/{play(player, [hand], number).pk}/streak/")["form_text"] == text
    last = play(player, [LOST] * 4, 20)
    assert "six wins" in owner.get(f"games/{last.pk}/streak/")["form_text"]


def test_verdicts_and_strikes_reach_the_board_and_the_players_page(owner, player):
    def shown():
        has_figure = "?by=form" in owner.request("GET", f"/players/{player.name}/").text
        assert has_figure == bool(board(owner))
        return [seconds for _, _, seconds in board(owner)]

    held = play(player, [*NINE, won(1)]).result
    results.set_standing([held], "listed")
    assert shown() == [45]
    results.set_standing([held], "struck")
    assert shown() == [55]
    StruckPlayer.objects.create(player=player)
    assert shown() == []


def test_a_listing_lapses_and_the_next_hand_brings_it_back(device, owner, player):
    rival = make_player()
    play(player, [won(30)] * 10)
    play(rival, [won(40)] * 10)
    entries.clear_lapsed_forms()
    assert board(owner) == [(1, player.name, 30), (2, rival.name, 40)]

    month = timedelta(milliseconds=LISTED_FOR_MS)
    player.games.update(moved_at=F("moved_at") - month, ended_at=F("ended_at") - month)
    Best.objects.filter(player=player).update(won_at=F("won_at") - LISTED_FOR_MS)
    entries.clear_lapsed_forms()
    assert device(rival).get("leaderboards/easy/?by=form")["me"]["rank"] == 1
    assert bands.rows_on(definitions.form_board("easy").key) == 1
    scoring.rebuild(player.pk)
    assert board(owner) == [(1, rival.name, 40)]

    ranked_win(owner)
    assert board(owner) == [(1, player.name, 30), (2, rival.name, 40)]


def test_an_upgrade_works_out_form_and_leaves_out_old_contests(owner, player):
    race = play(player, [*NINE, THIRD_TRY, won(10)])
    player.games.filter(pk=race.pk).update(contest="race:a")
    player.hands.update(fixed=True, elapsed_ms=0)
    empty_boards()
    upgrade = import_module("games.scores.migrations.0015_form_and_months")
    upgrade.time_hands(apps, None)
    upgrade.queue_players(apps, None)
    scoring.catch_up(player.pk)
    assert board(owner) == [(1, player.name, 51)]


@pytest.mark.parametrize("path", ["leaderboards/daily/?by=form", "leaderboards/easy/?by=month"])
def test_a_board_that_there_is_not(owner, path):
    assert owner.request("GET", path).status_code == 404
