"""The table of a month's daily deals."""

from datetime import date, timedelta

from django.utils import timezone

from games.play.models import GameRecord
from games.scores import scoring
from games.scores.boards import entries, results
from games.scores.boards.ranking import PAGE_SIZE
from games.scores.daily import days
from games.scores.models import Best, StruckPlayer
from tests.harness.accounts import make_player

MARCH = date(2025, 3, 1)


def win_days(player, first, *seconds):
    """Wins the daily deal on each day from `first`. Gives the last game."""
    for number, each in enumerate(seconds):
        day, now = first + timedelta(days=number), timezone.now()
        game = GameRecord.objects.create(
            player=player,
            deal_id=day.toordinal() % 30_000 + 1,
            level="easy",
            contest=f"daily:{day}",
            status="won",
            moves=50,
            elapsed_ms=each * 1000,
            moved_at=now,
            ended_at=now,
        )
        scoring.note(player.pk, game.deal_id)
        scoring.catch_up(player.pk)
    return game


def table(client, day=MARCH):
    rows = client.get(f"leaderboards/daily/?by=month&day={day}")["results"]
    return [(row["rank"], row["player"], row["wins"], row["elapsed_ms"] // 1000) for row in rows]


def test_most_wins_lead_and_each_month_is_kept(owner):
    steady, quick, slow = make_player(), make_player(), make_player()
    win_days(slow, MARCH, 70)
    win_days(steady, MARCH, 100, 200)
    win_days(quick, MARCH - timedelta(days=1), 20, 30)
    entries.clear_past_boards()
    scoring.rebuild(quick.pk)
    assert table(owner) == [(1, steady.name, 2, 300), (2, quick.name, 1, 30), (3, slow.name, 1, 70)]
    assert table(owner, date(2025, 2, 10)) == [(1, quick.name, 1, 20)]
    assert table(owner, days.today()) == []


def test_only_listed_wins_of_listed_players_count(owner, player):
    held = win_days(player, MARCH, 60, 1).result
    assert table(owner) == [(1, player.name, 1, 60)]
    results.set_standing([held], "listed")
    assert table(owner) == [(1, player.name, 2, 61)]
    results.set_standing([held], "struck")
    assert table(owner) == [(1, player.name, 1, 60)]
    strike = StruckPlayer.objects.create(player=player)
    assert table(owner) == []
    strike.delete()
    assert table(owner) == [(1, player.name, 1, 60)]
    player.delete()
    assert not Best.objects.exists()


def test_a_tie_shares_its_rank_across_pages(owner, player):
    today = days.today()
    win_days(make_player(), today, 30)
    for each in [*(make_player() for _ in range(PAGE_SIZE)), player]:
        win_days(each, today, 60)
    second = owner.get("leaderboards/daily/?by=month&page=2")
    assert [row["rank"] for row in second["results"]] == [2, 2]
    assert second["me"] in second["results"]
    assert "You are number <strong>2<" in owner.request("GET", "/daily/?by=month").text
