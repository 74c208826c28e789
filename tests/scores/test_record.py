from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.shared.events import Event, Moved
from games.play.live import log
from games.play.models import GameRecord
from games.runtime.timestamps import now_ms
from games.scores import scoring
from games.scores.boards import bands, definitions, results
from games.scores.models import Result
from games.scores.templatetags.scores import clock
from tests.harness.accounts import make_player
from tests.harness.games import age, ranked_win
from tests.harness.lines import winning_line
from tests.harness.waiting import eventually


def played(player, *games):
    start = timezone.now() - timedelta(days=1)
    for index, (status, seconds, fields) in enumerate(games):
        moment = start + timedelta(minutes=index)
        fields = {
            "deal_id": index + 1,
            "level": "easy",
            "moved_at": moment,
            "ended_at": moment,
        } | fields
        GameRecord.objects.create(
            player=player,
            status=status,
            elapsed_ms=seconds * 1000,
            started_at=moment,
            **fields,
        )
        scoring.note(player.pk, fields["deal_id"])
    scoring.catch_up(player.pk)


def test_statistics_for_each_level(owner, player):
    played(
        player,
        ("won", 90, {}),
        ("won", 5, {"practice": "helped"}),
        ("abandoned", 1, {"moved_at": None}),
        ("won", 60, {}),
        ("abandoned", 20, {}),
        ("lost", 600, {"level": "hard"}),
        ("lost", 600, {"level": "normal", "moved_at": None}),
        ("won", 70, {}),
        ("lost", 9, {"contest": "race:a"}),
        ("won", 9, {"opened_as": "chosen", "practice": "chosen"}),
        ("won", 9, {"opened_as": "chosen", "practice": "chosen", "level": ""}),
    )
    levels = owner.get("me/statistics/")
    assert levels["easy"].pop("recent")["last"]["played"] == 5
    assert levels["easy"] == {
        "played": 7, "won": 4, "streak": 1, "best_streak": 1, "best_ms": 60_000,
        "ranked": {"played": 5, "won": 3}, "contests": {"played": 1, "won": 0},
        "practice": {"played": 1, "won": 1},
        "median_ms": 70_000, "progress": [90_000, 60_000, 70_000],
    }  # fmt: skip
    assert [levels[level]["played"] for level in ("hard", "normal", "unrated")] == [1, 0, 1]
    page = owner.request("GET", "/statistics/").text
    assert "<polyline" in page
    assert 'id="normal"' not in page


def test_a_held_or_struck_win_is_marked_and_sets_no_time(owner, player, enter):
    games = [enter(player, seconds=seconds) for seconds in (3, 4, 60)]
    for game, standing in zip(games, ("held", "struck"), strict=False):
        results.set_standing([Result.objects.get(pk=game)], standing)
    easy = owner.get("me/statistics/")["easy"]
    assert (easy["won"], easy["best_ms"], easy["progress"]) == (2, 60_000, [60_000])
    standings = [game["standing"] for game in owner.get("me/games/")["results"]]
    assert standings == [None, "struck", "held"]
    page = owner.request("GET", "/games/").text
    assert all(words in page for words in ("an admin will check it", "off the leaderboards by an"))


def test_history_is_filtered_and_paged(owner, player):
    played(
        player,
        *[("won", 60, {})] * 26,
        ("abandoned", 9, {"level": "hard"}),
        ("abandoned", 1, {"moved_at": None}),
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


def test_a_win_whose_scoring_a_crash_prevented_is_scored_later(owner, player):
    """The win and its note are committed together, as the writer does, and nothing follows."""
    record = GameRecord.objects.get(pk=age(owner.new_game(difficulty="easy"), 60)["id"])
    before = game = record.begin()
    for move in winning_line(owner.get(f"games/{record.pk}/")):
        game = game.after(Event(now_ms(), Moved(*move)))
    with transaction.atomic():
        log.write_summary(record, before, game)
    eventually(lambda: owner.get("leaderboards/easy/")["me"])
    assert owner.get("me/statistics/")["easy"]["streak"] == 1


def test_scoring_twice_at_once_counts_a_win_once(owner, player):
    ranked_win(owner)
    board = definitions.level_board("easy").key
    rows = bands.rows_on(board)
    scoring.note(player.pk)
    notes = scoring._notes_on(player.pk)
    scoring.catch_up(player.pk)
    assert not scoring._score(player.pk, notes)
    assert (bands.rows_on(board), player.results.count()) == (rows, 1)


def test_scoring_for_a_guest_gives_up_once_they_have_signed_in(player):
    guest = make_player(is_guest=True)
    with transaction.atomic():
        scoring.note(guest.pk, 1)
        notes = scoring._notes_on(guest.pk)
        results.adopt_results(guest, player)
        assert not scoring._score(guest.pk, notes)
        assert notes[0] in scoring._notes_on(player.pk)
