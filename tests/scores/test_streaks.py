import random
from datetime import timedelta
from unittest.mock import Mock

import msgspec
import pytest
from django.db.models import F
from django.utils import timezone

from games.play.models import GameRecord, Study
from games.scores import scoring
from games.scores.boards import results
from games.scores.hands import outcomes, streaks
from games.scores.models import Result, StruckPlayer
from tests.harness.accounts import make_player
from tests.harness.games import age, ranked_win
from tests.harness.lines import any_move, win

WON = {"status": "won", "moved": True}
REPLACED = {"status": "abandoned", "moved": True}
OPEN = {"status": "paused", "moved": True, "ended_at": None}
# Each is a hand and its restarts, and what it makes of two wins before it and one after.
HANDS = {
    "won": ([WON], 4),
    "given up, or out of time": ([{"status": "lost"}], 1),
    "replaced after a move": ([REPLACED], 1),
    "replaced after a glance": ([{"status": "abandoned", "elapsed_ms": 15_000}], 3),
    "replaced after a long look": ([{"status": "abandoned", "elapsed_ms": 15_001}], 1),
    "looked at across a restart": ([{"status": "abandoned", "elapsed_ms": 8_000}] * 2, 1),
    "won with a hint": ([WON | {"practice": "helped", "hinted": True}], 1),
    "helped, and unfinished": ([OPEN | {"practice": "helped"}], 1),
    "won by a script": ([WON | {"practice": "token"}], 1),
    "won at the third try": ([REPLACED, REPLACED, WON], 4),
    "restarted, and won with a hint": ([REPLACED, WON | {"hinted": True}], 1),
    "restarted, and won too fast": ([REPLACED, WON | {"elapsed_ms": 1_000}], 3),
    "restarted with other cells": ([REPLACED, WON | {"cells": 3}], 1),
    "restarted, and replaced": ([REPLACED, {"status": "abandoned", "elapsed_ms": 0}], 1),
    "unfinished": ([OPEN], 2),
    "unfinished and untouched": ([OPEN | {"moved": False, "elapsed_ms": 0}], 3),
    "practice, won": ([WON | {"opened_as": "chosen", "practice": "chosen"}], 3),
    "practice, lost": ([REPLACED | {"opened_as": "offline", "practice": "offline"}], 3),
    "won in a long gap": ([WON | {"practice": "gap"}], 4),
    "helped in a long gap": ([WON | {"practice": "gap", "hinted": True}], 1),
    "won as the clock was set": ([WON | {"practice": "clock"}], 4),
    "overtaken by midnight": ([OPEN | {"practice": "late"}], 3),
    "lost at another level": ([REPLACED | {"level": "2cells"}], 3),
}


def store(player, number, tries):
    """A hand that began `number` minutes into yesterday. Returns its games, oldest first."""
    began = timezone.now() - timedelta(days=1, minutes=-number)
    games = []
    for place, fields in enumerate(tries):
        reason = "seen" if place else ""
        usual = {
            "level": "easy",
            "elapsed_ms": 60_000,
            "moves": 50,
            "opened_as": reason,
            "practice": reason,
        }
        usual |= {
            "started_at": began + timedelta(seconds=place),
            "ended_at": began + timedelta(seconds=place + 1),
        }
        games.append(GameRecord(player=player, deal_id=number + 1, **usual | fields))
        if place:
            games[-2].successor = games[-1].pk
    return GameRecord.objects.bulk_create(games)


def with_streak(player, length):
    for number in range(length):
        store(player, number, [WON])
    # Off the deals that a level might deal next.
    player.games.update(deal_id=F("deal_id") + 50_000)
    scoring.rebuild(player.pk)


def follow(player, number):
    scoring.note(player.pk, number)
    scoring.catch_up(player.pk)


def recounted(player):
    found = outcomes.hands_in(outcomes.summaries(player.games.all(), Study.objects.all()))
    return outcomes.tallies(found).get("easy", outcomes.Tally())


def streak_of(client):
    easy = client.get("me/statistics/")["easy"]
    return easy["streak"], easy["best_streak"]


def board(client, measure="streak"):
    rows = client.get(f"leaderboards/easy/?by={measure}")["results"]
    return [(row["rank"], row["player"], row["streak"]) for row in rows]


def test_what_each_kind_of_hand_does_to_a_streak(player):
    found = {}
    for name, (tries, _) in HANDS.items():
        player.games.all().delete()
        for number, each in enumerate(([WON], [WON], tries, [WON])):
            store(player, number, each)
        found[name] = recounted(player).current.length
    assert found == {name: streak for name, (_, streak) in HANDS.items()}


@pytest.mark.parametrize("wins", [12, 150])
def test_following_each_change_gives_what_a_recount_does(player, wins, monkeypatch):
    monkeypatch.setattr(outcomes, "_HANDS_PAST_A_CHECKPOINT", 2)
    chance, kinds = random.Random(1), [tries for tries, _ in HANDS.values()] + [[WON]] * wins
    for turn in range(40):
        # Mostly a new hand, and sometimes an earlier one that turns out otherwise.
        number = turn if chance.random() < 0.7 else chance.randrange(turn + 1)
        earlier = player.games.filter(deal_id=number + 1).order_by("started_at").first()
        first, *restarts = chance.choice(kinds)
        if earlier:
            first = first | {
                "started_at": earlier.started_at,
                "level": earlier.level,
                "opened_as": earlier.opened_as,
            }
            player.games.filter(deal_id=number + 1).delete()
        store(player, number, [first, *restarts])
        follow(player, number + 1)
        kept, whole = streaks.tallies_of(player).get("easy", outcomes.Tally()), recounted(player)
        # It keeps fewer losses for a while after one is undone.
        latest = whole.losses[len(whole.losses) - len(kept.losses) :]
        assert kept == msgspec.structs.replace(whole, losses=latest), turn


def test_a_win_reads_only_the_end_of_a_long_streak(player, monkeypatch):
    with_streak(player, 300)
    store(player, 300, [WON])
    monkeypatch.setattr(outcomes, "tally", tally := Mock(wraps=outcomes.tally))

    follow(player, 301)

    assert streaks.tallies_of(player)["easy"].current.length == 301
    assert len(tally.call_args.args[0]) == 11


def test_no_checkpoint_passes_a_hand_that_may_yet_be_played(player):
    with_streak(player, 3)
    (untouched,) = store(player, 3, [OPEN | {"moved": False, "elapsed_ms": 0}])
    for number in range(4, 20):
        # A first move is not followed, so the next count must read that hand again.
        player.games.filter(pk=untouched.pk).update(moved=number == 19)
        store(player, number, [WON])
        follow(player, number + 1)

    assert streaks.tallies_of(player)["easy"].current.length == 16


def test_a_slip_is_taken_back_and_a_restart_is_won(owner, player):
    with_streak(player, 2)
    hand = owner.new_game(difficulty="easy")
    hand = owner.send(hand, "move", **any_move(hand))["game"]
    stake = owner.get(f"games/{hand['id']}/streak/")
    assert stake.items() >= {"streak": 2, "at_stake": True, "played": True}.items()

    owner.new_game(difficulty="easy", replaces=hand["id"])
    assert (streak_of(owner), board(owner)) == ((0, 2), [])
    assert board(owner, "best_streak") == [(1, player.name, 2)]
    owner.post(f"games/{hand['id']}/take-back/")
    assert (streak_of(owner), board(owner)) == ((2, 2), [(1, player.name, 2)])

    restart = owner.new_game(replaces=hand["id"])
    assert owner.get(f"games/{restart['id']}/streak/")["at_stake"]
    assert "streak rests" in owner.request("GET", f"games/{hand['id']}/review/").text
    GameRecord.objects.filter(pk=hand["id"]).update(started_at=timezone.now() - timedelta(hours=1))
    win(owner.sit(age(restart, 60)))
    stake = owner.get(f"games/{restart['id']}/streak/")
    assert (stake["record"], stake["text"]) == (True, "A new record: a streak of 3 on Easy!")
    assert board(owner) == [(1, player.name, 3)]


@pytest.mark.parametrize("way", ["hint", "outlook"])
def test_help_in_a_restart_ends_the_streak_at_once(owner, player, way):
    with_streak(player, 2)
    restart = owner.new_game(replaces=owner.new_game(difficulty="easy")["id"])
    assert streak_of(owner) == (2, 2)
    if way == "hint":
        owner.send(restart, "hint")
    else:
        owner.post(f"games/{restart['id']}/outlook/")
    assert streak_of(owner) == (0, 2)
    assert (
        owner.get(f"games/{restart['id']}/streak/")["text"] == "That ends your streak of 2 on Easy."
    )


def test_a_restart_that_arrives_late_from_offline_keeps_the_streak(owner, player):
    with_streak(player, 1)
    hand = owner.new_game(difficulty="easy")
    hand = owner.send(hand, "move", **any_move(hand))["game"]
    restart = hand["id"].swapcase()
    abandon = {"id": "a", "version": hand["version"], "type": "abandon", "successor": restart}
    waiting = [{"command": abandon, "elapsed_ms": 0, "age_ms": 0}]
    owner.post(
        "offline/games/",
        games=[{"id": hand["id"], "version": hand["version"], "elapsed_ms": 0, "waiting": waiting}],
    )
    assert streak_of(owner) == (0, 1)
    opening = {"age_ms": 0, "restarts": hand["id"]}
    owner.post(
        "offline/games/", games=[{"id": restart, "version": 0, "elapsed_ms": 0, "opening": opening}]
    )
    assert streak_of(owner) == (1, 1)


def test_streak_boards_follow_adoption_and_striking(device, player):
    leader, guest = make_player(), device()
    with_streak(leader, 2)
    with_streak(player, 1)
    won = ranked_win(guest)
    assert (streak_of(guest), len(board(guest))) == ((1, 1), 2)
    player.set_password("a long password")
    player.save()
    guest.submit("/accounts/login/", login=player.username, password="a long password")
    assert streak_of(guest) == (2, 2)
    assert {row[1:] for row in board(guest)} == {(leader.name, 2), (player.name, 2)}
    assert "Wins in a row" in guest.request("GET", "/leaderboards/easy/?by=streak").text
    assert "Best streak" in guest.request("GET", f"/players/{leader.name}/").text

    StruckPlayer.objects.create(player=leader)
    assert "Best streak" not in guest.request("GET", f"/players/{leader.name}/").text
    assert guest.get("leaderboards/easy/?by=streak")["me"]["rank"] == 1
    results.set_standing([Result.objects.get(pk=won["id"])], Result.Standing.STRUCK)
    assert (board(guest), board(guest, "best_streak")) == ([], [(1, player.name, 1)])
    player.delete()
    assert board(device(), "best_streak") == []


def test_the_home_page_leads_with_what_comes_next(owner, player, device):
    with_streak(player, 3)
    page = owner.request("GET", "/").text
    assert all(words in page for words in ("Not played yet", "Streak 3", "A puzzle"))
    game = owner.new_game(difficulty="hard")
    assert 'data-screen="game"' in owner.request("GET", "/").text
    owner.send(owner.post("daily/"), "resign")
    page = owner.request("GET", "/home/").text
    assert all(words in page for words in (f"/games/{game['id']}/", "this one got away"))
    assert "Every card face up" in device().request("GET", "/home/").text
