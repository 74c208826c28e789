"""The 32,000: what counts, what comes next, and that no sealed deal is given away."""

import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.deals.models import Deal
from games.play.models import GameRecord, Study
from games.scores.collection.marks import DEALS, Mark, Marks
from games.scores.hands.outcomes import Hand
from games.scores.hands.stakes import _is_milestone
from tests.harness.games import ranked_win
from tests.harness.lines import any_move, win

MINUTE = timedelta(minutes=1)


def played(player, number, **fields):
    now = timezone.now()
    usual = {"status": "won", "opened_as": "chosen", "practice": "chosen"}
    times = {"started_at": now - MINUTE, "moved_at": now, "ended_at": now}
    return GameRecord.objects.create(player=player, deal_id=number, **usual | times | fields)


def progress(client):
    told = client.get("me/deals/")
    return told["won"], told["next"]


def page(client, path):
    return client.request("GET", path).text


def mark_on_map(client, number):
    return re.search(
        rf'class="(\w+)" href="/deal/{number}/" rel', page(client, f"/deals/?at={number}")
    )[1]


def test_practice_and_ranked_wins_count_once_each(owner):
    assert progress(owner) == (0, 1)
    for _ in range(2):
        win(owner.sit(owner.new_game(deal=1)))
    ranked = ranked_win(owner)["deal"]
    assert int(owner.get("me/deals/")["won_bits"], 16) == 1 << 1 | 1 << ranked
    assert progress(owner) == (2, 2)
    assert "2 of 31,999" in page(owner, "/deals/")


@pytest.mark.parametrize(
    ("fields", "mark"),
    [
        ({"practice": "offline"}, "won"),
        ({"hinted_at": timezone.now()}, "tried"),
        ({"practice": "helped"}, "tried"),
        ({"status": "abandoned"}, "tried"),
        ({"status": "abandoned", "moved_at": None}, "untouched"),
        ({"cells": 3}, "untouched"),
        ({"lead_in": [["6S", "a"]]}, "untouched"),
    ],
)
def test_only_a_whole_win_with_four_cells_and_no_help_counts(owner, player, fields, mark):
    played(player, 1, **fields)
    assert mark_on_map(owner, 1) == mark
    assert progress(owner) == ((1, 2) if mark == "won" else (0, 1))


def test_the_outlook_is_help_in_its_own_game_only(owner, player):
    Study.objects.create(player=player, deal_number=1, first_at=timezone.now() - MINUTE)
    helped = owner.new_game(deal=1)
    owner.post(f"games/{helped['id']}/outlook/")
    win(owner.sit(helped))
    assert progress(owner) == (0, 1)
    win(owner.sit(owner.new_game(deal=1)))
    assert progress(owner) == (1, 2)


def test_a_solution_watched_during_a_game_is_help_and_one_watched_later_is_not(owner, player):
    for number, after in ((1, MINUTE * 2), (2, MINUTE / 2)):
        first_at = played(player, number).started_at + after
        Study.objects.create(player=player, deal_number=number, first_at=first_at)
    assert progress(owner) == (1, 2)


def test_the_home_page_remembers_the_next_deal_and_passes_over_11982(owner, player):
    played(player, 11983, started_at=timezone.now() - MINUTE * 9)
    played(player, 11981, status="abandoned")
    won = played(player, 11981, opened_as="seen", practice="seen")
    played(player, 500, opened_as="", practice="")
    home = page(owner, "/home/")
    assert "Next: deal 11984" in home
    assert "Next: deal 11984" in page(owner, f"/games/{won.pk}/")
    assert "Deal 11982 cannot be won, so it is passed over." in home
    assert mark_on_map(owner, 11982) == "unwinnable"


def test_a_sealed_game_changes_nothing_that_could_give_its_number_away(owner, player):
    played(player, 1)

    def seen():
        paths = ("me/deals/", "me/deals/2/", "me/games/?deal=2")
        return [
            *map(owner.get, paths),
            mark_on_map(owner, 2),
            "Next: deal 2" in page(owner, "/home/"),
        ]

    before = seen()
    sealed = {"sealed_until": timezone.now() + MINUTE * 60}
    played(player, 2, opened_as="fork", practice="fork", **sealed)
    daily = {"contest": f"daily:{timezone.now().date()}", "opened_as": "", "practice": ""}
    played(player, 2, status="playing", ended_at=None, **daily, **sealed)
    assert seen() == before
    assert owner.new_game(deal=2)["deal"] == 2


def test_a_retired_deal_is_still_next_and_can_be_played(owner):
    deal = Deal.objects.filter(number=1)
    status = deal.get().status
    deal.update(status="retired")
    try:
        state = owner.new_game(deal=progress(owner)[1])
        owner.send(state, "move", **any_move(state))
        assert mark_on_map(owner, 1) == "tried"
    finally:
        deal.update(status=status)


def test_the_best_on_a_deal_is_its_fastest_win_without_help(owner, player):
    best = played(player, 617, elapsed_ms=50_000, moves=60)
    played(player, 617, elapsed_ms=90_000, moves=40)
    played(player, 617, elapsed_ms=9_000, hinted_at=timezone.now())
    played(player, 617, elapsed_ms=8_000, cells=2)
    told = {"best": {"game": best.pk, "elapsed_ms": 50_000, "moves": 60}, "chosen": True}
    assert owner.get("me/deals/617/") == told
    assert owner.get("me/deals/617/?cells=2")["best"]["elapsed_ms"] == 8_000
    assert owner.get("me/deals/618/") == {"best": None, "chosen": False}


def test_my_games_is_searched_by_number(owner, player):
    wanted = played(player, 11_981)
    played(player, 1)
    assert [game["id"] for game in owner.get("me/games/?deal=11,981")["results"]] == [wanted.pk]
    assert "No games on that deal." in page(owner, "/games/?deal=2")
    assert 'name="deal" value="6l7"' in page(owner, "/games/?deal=6l7")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/games/?deal=six", "is not a deal number"),
        (f"me/games/?deal={'9' * 20}", "There is no deal"),
        (f"me/deals/{'9' * 30}/", "There is no deal"),
        ("/deals/?at=32001", "has a bad “at”"),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(owner, path, cause):
    assert cause in page(owner, path)


@pytest.mark.parametrize("seed", range(12))
def test_the_next_deal_is_the_first_one_left_going_round(seed):
    chance = random.Random(seed)
    left = {*chance.sample(DEALS, seed % 4), 11982}
    marks = Marks(bytes([0, *(Mark.TRIED if number in left else Mark.WON for number in DEALS)]))
    assert marks.won == marks.won_bits.bit_count() == 32_000 - len(left)
    for after in (0, 11981, 32_000, *left, chance.choice(DEALS)):
        in_turn = sorted(left - {11982, after}, key=lambda number: (number < after, number))
        assert marks.next_after(after) == next(iter(in_turn), None)


@pytest.mark.parametrize(
    ("earlier", "announced"), [(0, [3, 5, 10, 20]), (3, [4, 5, 10, 20]), (12, [13, 20])]
)
def test_a_record_streak_is_announced_at_milestones(earlier, announced):
    won, lost = (Hand("", "easy", 1, 2, "", outcome) for outcome in ("won", "lost"))
    before = [*[won] * earlier, lost]
    records = range(earlier + 1, 25)
    assert [n for n in records if _is_milestone(n, before + [won] * n)] == announced
