from datetime import timedelta

from django.utils import timezone

from games.play.models import GameRecord
from games.scores.boards.results import rebuild_rows
from games.scores.models import Result
from games.scores.templatetags.scores import clock


def played(player, *games):
    start = timezone.now() - timedelta(days=1)
    for index, (status, seconds, fields) in enumerate(games):
        moment = start + timedelta(minutes=index)
        fields = {"level": "easy", "moved": True, "ended_at": moment} | fields
        GameRecord.objects.create(
            player=player,
            deal_id=index + 1,
            status=status,
            elapsed_ms=seconds * 1000,
            started_at=moment,
            **fields,
        )
    rebuild_rows(player.pk)


def test_statistics_for_each_level(owner, player):
    played(
        player,
        ("won", 90, {}),
        ("won", 5, {"practice": "helped"}),
        ("abandoned", 1, {"moved": False}),
        ("won", 60, {}),
        ("abandoned", 20, {}),
        ("lost", 600, {"level": "hard", "moved": False}),
        ("won", 70, {}),
    )
    levels = owner.get("me/statistics/")
    assert levels["easy"] == {
        "played": 5, "won": 4, "streak": 1, "best_streak": 1, "best_ms": 60_000,
        "ranked": {"played": 4, "won": 3}, "practice": {"played": 1, "won": 1},
        "median_ms": 70_000, "progress": [90_000, 60_000, 70_000],
    }  # fmt: skip
    assert (levels["hard"]["played"], levels["normal"]["played"]) == (1, 0)
    assert "<polyline" in owner.request("GET", "/statistics/").text


def test_a_held_or_struck_win_is_marked_and_sets_no_time(owner, player, enter):
    games = [enter(player, seconds=seconds) for seconds in (3, 4, 60)]
    for game, standing in zip(games, ("held", "struck"), strict=False):
        Result.objects.filter(pk=game).update(standing=standing)
    easy = owner.get("me/statistics/")["easy"]
    assert (easy["won"], easy["best_ms"], easy["progress"]) == (3, 60_000, [60_000])
    standings = [game["standing"] for game in owner.get("me/games/")["results"]]
    assert standings == [None, "struck", "held"]


def test_history_is_filtered_and_paged(owner, player):
    played(
        player,
        *[("won", 60, {})] * 26,
        ("abandoned", 9, {"level": "hard"}),
        ("abandoned", 1, {"moved": False}),
    )
    unfinished = owner.new_game()

    def count(query):
        return len(owner.get(f"me/games/?{query}")["results"])

    assert [
        count(query) for query in ("", "page=2", "status=lost", "difficulty=hard&ranked=true")
    ] == [25, 3, 1, 1]
    assert owner.get("me/games/?status=unfinished")["results"][0]["id"] == unfinished["id"]


def test_times_read_well():
    assert [clock(ms) for ms in (None, 7_340, 59_999, 67_000, 7_509_000)] == [
        "–",
        "0:07.3",
        "0:59.9",
        "1:07.0",
        "2:05:09",
    ]
