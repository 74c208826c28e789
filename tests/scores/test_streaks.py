import random
from datetime import timedelta
from importlib import import_module
from urllib.parse import urlsplit

import pytest
from django.db.models import F
from django.utils import timezone

from games.play.models import GameRecord
from games.players import hooks
from games.scores import scoring
from games.scores.boards import results
from games.scores.hands import streaks
from games.scores.models import Result, StruckPlayer
from tests.harness.accounts import make_player
from tests.harness.games import age, ranked_win
from tests.harness.lines import any_move, win

LONG_AGO = timezone.now() - timedelta(days=2)
WON = {"status": "won"}
REPLACED = {"status": "abandoned"}
OPEN = {"status": "paused", "ended_at": None}
UNMOVED = {"moved_at": None}
# Each is a hand and its restarts, and what it makes of two wins before it and one after.
HANDS = {
    "won": ([WON], 4),
    "given up, or out of time": ([{"status": "lost"}], 1),
    "given up before a move": ([{"status": "lost"} | UNMOVED], 3),
    "replaced after a move": ([REPLACED], 1),
    "replaced after a long look": ([REPLACED | UNMOVED | {"elapsed_ms": 600_000}], 3),
    "won with a hint": ([WON | {"practice": "helped", "hinted_at": LONG_AGO}], 1),
    "helped, and never moved in": ([OPEN | UNMOVED | {"practice": "helped"}], 3),
    "won by a script": ([WON | {"practice": "token"}], 1),
    "won at the third try": ([REPLACED, REPLACED, WON], 4),
    "restarted before a move, and won": ([REPLACED | UNMOVED, WON], 4),
    "restarted, and won with a hint": ([REPLACED, WON | {"hinted_at": LONG_AGO}], 1),
    "won at the second try, and hinted later": ([REPLACED | {"hinted_at": timezone.now()}, WON], 4),
    "restarted, and won too fast": ([REPLACED, WON | {"elapsed_ms": 1_000}], 3),
    "restarted with other cells": ([REPLACED, WON | {"cells": 3}], 1),
    "restarted, and replaced": ([REPLACED, REPLACED | UNMOVED], 1),
    "left unfinished": ([OPEN], 1),
    "won after a newer hand had a move": ([WON | {"ended_at": timezone.now()}], 1),
    "unfinished and untouched": ([OPEN | UNMOVED], 3),
    "practice, won": ([WON | {"opened_as": "chosen", "practice": "chosen"}], 3),
    "practice, lost": ([REPLACED | {"opened_as": "offline", "practice": "offline"}], 3),
    "won in a long gap": ([WON | {"practice": "gap"}], 4),
    "helped in a long gap": ([WON | {"practice": "gap", "hinted_at": LONG_AGO}], 1),
    "won as the clock was set": ([WON | {"practice": "clock"}], 4),
    "a daily deal, won": ([WON | {"contest": "daily:2026-01-05"}], 3),
    "a race, lost": ([{"status": "lost", "contest": "race:a"}], 3),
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
            "moved_at": began + timedelta(seconds=place),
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


def streak_of(client):
    easy = client.get("me/statistics/")["easy"]
    return easy["streak"], easy["best_streak"]


def board(client, measure="streak"):
    rows = client.get(f"leaderboards/easy/?by={measure}")["results"]
    return [(row["rank"], row["player"], row["streak"]) for row in rows]


def moved_in(client, game):
    return client.send(game, "move", **any_move(game))["game"]


def test_what_each_kind_of_hand_does_to_a_streak(player):
    found = {}
    for name, (tries, _) in HANDS.items():
        player.games.all().delete()
        for number, each in enumerate(([WON], [WON], tries, [WON])):
            store(player, number, each)
        scoring.rebuild(player.pk)
        found[name] = streaks.lengths_of(player)["easy"].current
    assert found == {name: streak for name, (_, streak) in HANDS.items()}


def test_following_each_change_gives_what_a_recount_does(player):
    chance, kinds = random.Random(1), [tries for tries, _ in HANDS.values()] + [[WON]] * 20
    # In any order, as when games that were played offline arrive late.
    for number in chance.sample(range(60), 60):
        store(player, number, chance.choice(kinds))
        follow(player, number + 1)
        recount = streaks.changes(player.pk, None)
        assert (recount.hands, recount.dropped) == ([], []), number
        for level, tally in recount.tallies.items():
            assert streaks.lengths_of(player)[level] == (tally.current.length, tally.best.length)


def test_statistics_and_my_games_count_a_restart_as_the_streak_does(owner, player):
    for number in range(20):
        store(player, number, [REPLACED, WON] if number == 7 else [WON])
    scoring.rebuild(player.pk)

    easy = owner.get("me/statistics/")["easy"]
    assert [easy[key] for key in ("played", "won", "streak")] == [20, 20, 20]
    assert owner.get("me/games/?status=lost")["results"] == []
    page = owner.request("GET", "/games/").text
    assert (page.count("Restarted"), page.count("time not ranked")) == (1, 1)


def test_a_hand_lost_in_an_unmoved_restart_is_listed_as_lost(owner, player):
    last = store(player, 0, [REPLACED, REPLACED | UNMOVED])[-1]
    scoring.rebuild(player.pk)
    assert [game["id"] for game in owner.get("me/games/?status=lost")["results"]] == [last.pk]


def test_signing_in_loses_no_hand_for_overlapping_another(player):
    guest = make_player(is_guest=True)
    for number, hand in enumerate((WON, WON, OPEN)):
        store(player, 2 * number, [hand])
    (first_win,) = store(guest, 1, [WON | {"ended_at": timezone.now()}])
    store(guest, 5, [OPEN | {"moved_at": timezone.now()}])
    for each in (player, guest):
        scoring.rebuild(each.pk)

    hooks.adopt(guest, player)

    hands = streaks.hands_at(player.pk, "easy")
    assert [hand.outcome for hand in hands] == ["won", "won", "won", "open", "void"]
    assert hands[1].game_id == first_win.pk


def test_a_guest_cannot_call_off_the_accounts_hand_by_looking_at_its_deal(player):
    guest = make_player(is_guest=True)
    store(player, 0, [OPEN])
    store(guest, 0, [OPEN | UNMOVED | {"opened_as": "chosen", "practice": "chosen"}])
    hooks.adopt(guest, player)
    assert player.games.get(opened_as="").practice == "studied"


def test_listing_the_win_of_a_hand_that_counts_for_nothing_changes_no_streak(player):
    (game,) = store(player, 0, [WON])
    follow(player, 1)
    player.hands.update(outcome="void", fixed=True, ended_at=None)
    results.set_standing([game.result], Result.Standing.LISTED)
    assert streaks.lengths_of(player)["easy"] == (0, 0)


def test_an_upgrade_keeps_a_streak_that_an_unfinished_hand_had_divided():
    upgrade = import_module("games.scores.migrations.0012_fix_old_hands")
    hands = [
        {"outcome": each}
        for each in ["won", "void", "won", "won", "lost", "won", "won", "void", "won"]
    ]
    upgrade.keep_longest_stretches(hands)
    assert " ".join(h["outcome"] for h in hands) == "held void won won lost won won void held"


def test_a_first_move_loses_an_older_hand_and_the_player_is_told_before(owner, player):
    with_streak(player, 2)
    older = moved_in(owner, owner.new_game(difficulty="easy"))
    newer = owner.new_game(difficulty="easy")
    stake = owner.get(f"games/{newer['id']}/streak/")
    assert stake.items() >= {"streak": 2, "move_ends_it": True, "unfinished": older["id"]}.items()

    assert newer["stake"] == stake

    moved_in(owner, newer)
    assert streak_of(owner) == (0, 2)
    owner.send(owner.get(f"games/{newer['id']}/"), "resign")
    store(player, 2000, [WON])
    scoring.rebuild(player.pk)
    # It was dealt before this streak began, so leaving it costs nothing more.
    stake = owner.get(f"games/{older['id']}/streak/")
    assert (stake["streak"], stake["at_stake"]) == (1, False)


def test_a_new_hand_is_warned_of_an_older_one_that_is_not_scored_yet(owner, player):
    with_streak(player, 2)
    older = moved_in(owner, owner.new_game(difficulty="easy"))
    scoring.catch_up(player.pk)
    player.hands.filter(game=older["id"]).delete()
    scoring.note(player.pk, older["deal"])
    assert owner.new_game(difficulty="easy")["stake"]["unfinished"] == older["id"]


def test_help_before_the_first_move_ends_the_streak_with_that_move(owner, player):
    with_streak(player, 2)
    hand = owner.send(owner.new_game(difficulty="easy"), "hint")["game"]
    assert owner.get(f"games/{hand['id']}/streak/")["move_ends_it"]
    assert streak_of(owner) == (2, 2)
    moved_in(owner, hand)
    assert streak_of(owner) == (0, 2)


def test_nobody_loses_a_streak_by_opening_a_replay_of_their_deal(owner, player, device):
    with_streak(player, 2)
    hand = moved_in(owner, owner.new_game(difficulty="easy"))
    rival = device(make_player())
    link = rival.post(f"games/{rival.new_game(deal=hand['deal'])['id']}/share/")["url"]

    pasted = owner.request("POST", "replays/", {"deal": hand["deal"], "moves": "1a"})
    for answer in (pasted, owner.request("GET", urlsplit(link).path)):
        assert "Your streak rests on this deal" in answer.text
    assert streak_of(owner) == (2, 2)


def test_the_daily_deal_has_its_own_streak(owner, player):
    with_streak(player, 2)
    daily = owner.post("daily/")
    win(owner.sit(age(daily, 60)))
    assert owner.get(f"games/{daily['id']}/streak/")["text"] == "Your daily streak is 1 day."
    assert {owner.get("me/statistics/")[level]["streak"] for level in ("normal", "hard")} == {0}
    assert streak_of(owner) == (2, 2)


def test_a_slip_is_taken_back_and_a_restart_is_won(owner, player):
    with_streak(player, 2)
    hand = moved_in(owner, owner.new_game(difficulty="easy"))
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
    assert "counts as a win" in owner.get(f"games/{restart['id']}/placing/")["text"]


@pytest.mark.parametrize("way", ["hint", "outlook"])
def test_help_in_a_restart_ends_the_streak_at_once(owner, player, way):
    with_streak(player, 2)
    restart = owner.new_game(replaces=moved_in(owner, owner.new_game(difficulty="easy"))["id"])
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
    hand = moved_in(owner, owner.new_game(difficulty="easy"))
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
    assert "Current" in guest.request("GET", "/leaderboards/easy/?by=streak").text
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
