"""Ranks are read from counts kept beside the boards. Here they are checked against sorting."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection, transaction

from games.scores import scoring
from games.scores.boards import bands, definitions, ranking, results
from games.scores.models import Band, Best, Result, StruckPlayer
from tests.harness.accounts import make_player


@pytest.fixture
def assert_ranks_are_true(monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 7)

    def check():
        for measure in ("time", "moves"):
            board = definitions.level_board("easy", "all", measure)
            rows = Best.objects.filter(board=board.key).select_related("player")
            rows = sorted(rows, key=lambda row: (row.score, row.won_at, row.result_id))
            expected = [(rank, row.result_id) for rank, row in enumerate(rows, 1)]
            assert len(expected) > 7
            assert [ranking.rank_of(board, row.player) for row in rows] == expected
            pages = [ranking.read_page(board, page, None) for page in range(1, len(rows) // 7 + 3)]
            assert [(row.rank, row.game) for page in pages for row in page.results] == expected

    return check


def win_at_random(enter, player, chance):
    return enter(player, seconds=chance.randrange(40, 90), moves=chance.randrange(42, 48))


@pytest.mark.parametrize("seed", range(2))
def test_ranks_hold_through_wins_strikes_and_deletions(enter, assert_ranks_are_true, seed):
    chance = random.Random(seed)
    players = [make_player() for _ in range(24)]
    games = [win_at_random(enter, chance.choice(players), chance) for _ in range(50)]
    assert_ranks_are_true()
    struck = list(Result.objects.filter(pk__in=chance.sample(games, 10)))
    results.set_standing(struck, Result.Standing.STRUCK)
    strikes = [StruckPlayer.objects.create(player=player) for player in players[:4]]
    for player in players[3:7]:
        player.delete()
    assert_ranks_are_true()
    strikes[0].delete()
    assert_ranks_are_true()


@pytest.mark.parametrize("seed", range(4))
def test_rebuilt_rows_are_those_that_the_wins_gave(enter, player, seed):
    chance = random.Random(seed)
    for _ in range(60):
        enter(
            player,
            seconds=chance.randrange(40, 60),
            moves=chance.randrange(42, 48),
            days_ago=chance.choice([0, 1, 2, 5, 8, 30]),
            unbroken=chance.random() < 0.3,
            daily=chance.choice([None] * 8 + [date(2026, 1, 1), date(2026, 1, 2)]),
        )
    rows = (
        player.bests.filter(board__regex=":(time|moves):")
        .order_by("board")
        .values_list("board", "score", "result_id")
    )
    entered = list(rows.all())
    scoring.rebuild(player.pk)
    assert list(rows.all()) == entered
    assert len(definitions.contenders(player.results.all())) < 40


def test_ranks_hold_when_wins_are_entered_at_once(enter, assert_ranks_are_true):
    players = [make_player() for _ in range(10)]

    def play(seed):
        chance = random.Random(seed)
        for player in players:
            win_at_random(enter, player, chance)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(play, range(4)))
    assert_ranks_are_true()
    for player in players:
        fastest = min(player.results.values_list("elapsed_ms", flat=True))
        assert (
            ranking.read_page(definitions.level_board("easy"), 1, player).me.elapsed_ms == fastest
        )


def test_a_count_does_not_wait_for_another_process(server):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time")
    key = definitions.level_board("easy").key
    both_have_counted = threading.Barrier(2, timeout=10)

    def count(wait):
        with transaction.atomic():
            bands.recount(added=[(key, 1)], removed=[])
            wait()
        connection.close()

    count(lambda: None)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(count, [both_have_counted.wait] * 2))
    assert bands.rows_on(key) == 3
    count(lambda: None)
    assert list(Band.objects.values_list("size", flat=True)) == [4]
