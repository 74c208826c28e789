"""Perfect games: which wins are, and that every page agrees."""

import random
from contextlib import contextmanager
from itertools import count

import pytest
from django.utils import timezone

from games.deals.models import Deal
from games.engine.shared import rules
from games.engine.shared.rules.position import Position
from games.play.models import Study
from tests.harness.games import age
from tests.harness.lines import play, winning_line
from tests.scores.test_collection import MINUTE, mark_on_map, page, played


@contextmanager
def par_of(number, par, *, proved=True):
    deal = Deal.objects.filter(number=number)
    before = deal.values("par", "proved").get()
    deal.update(par=par, proved=proved)
    try:
        yield
    finally:
        deal.update(**before)


def verdicts(client, game_id):
    """What the win screen and My games say."""
    placing = client.get(f"games/{game_id}/placing/")
    (listed,) = (game for game in client.get("me/games/")["results"] if game["id"] == game_id)
    assert listed["perfect"] is placing["perfect"]
    return placing["perfect"], placing["proved_par"]


@pytest.mark.parametrize(
    ("fields", "perfect", "proved_par", "mark"),
    [
        ({}, True, 30, "perfect"),
        ({"undos": 9, "autoplay": False, "practice": "offline"}, True, 30, "perfect"),
        # Not yet rescored, and played before its deal was in the catalogue.
        ({"par": 31}, True, 30, "perfect"),
        ({"par": None}, True, 30, "perfect"),
        ({"par": 31, "moves": 31}, False, 30, "won"),
        ({"hinted_at": timezone.now()}, False, 30, "tried"),
        ({"helped_at": timezone.now()}, False, 30, "tried"),
        ({"status": "lost"}, False, 30, "tried"),
        ({"cells": 3}, False, None, "untouched"),
        ({"lead_in": [["6S", "a"]]}, False, None, "untouched"),
    ],
)
def test_only_a_whole_win_in_par_without_help_is_perfect(
    owner, player, fields, perfect, proved_par, mark
):
    game = played(player, 1, **{"moves": 30, "par": 30} | fields)
    with par_of(1, 30):
        assert verdicts(owner, game.pk) == (perfect, proved_par)
        assert mark_on_map(owner, 1) == mark
        assert owner.get("me/deals/")["perfect"] == perfect
        assert (">Perfect<" in page(owner, "/games/")) == perfect


def test_a_study_spoils_only_the_game_that_it_was_made_in(owner, player):
    during = played(player, 1, moves=30, started_at=timezone.now() - MINUTE * 3)
    Study.objects.create(player=player, deal_number=1, first_at=timezone.now() - MINUTE * 2)
    after = played(player, 1, moves=30)
    with par_of(1, 30):
        assert [verdicts(owner, game.pk)[0] for game in (during, after)] == [False, True]


def test_a_proof_holds_only_for_the_cells_of_its_deal(owner, player):
    number = Deal.objects.filter(level="2cells").earliest("number").number
    games = [played(player, number, moves=30, cells=cells) for cells in (2, 4)]
    with par_of(number, 30):
        assert [verdicts(owner, game.pk) for game in games] == [(True, 30), (False, None)]


def test_a_win_outside_the_catalogue_is_listed_and_not_perfect(owner, player):
    assert verdicts(owner, played(player, 10**9, moves=30).pk) == (False, None)


def test_a_ranked_win_becomes_perfect_everywhere_once_its_par_is_proved(owner, player):
    with owner.sit(age(owner.new_game(difficulty="easy"), 60)) as socket:
        line = winning_line(socket.state)
        player.games.update(par=len(line))
        won = play(socket, line)
    for proved in (False, True):
        with par_of(won["deal"], won["moves"], proved=proved):
            assert verdicts(owner, won["id"])[0] is proved
            board = owner.get("leaderboards/easy/?by=moves")
            assert board["results"][0]["perfect"] is board["me"]["perfect"] is proved
            assert ('aria-label="Perfect"' in page(owner, "/leaderboards/easy/?by=moves")) is proved
            assert mark_on_map(owner, won["deal"]) == ("perfect" if proved else "won")
            assert ("1 with a Perfect game" in page(owner, "/deals/")) is proved
            assert owner.get("me/deals/")["won"] == 1
            for measure in ("time", "moves"):
                legend = page(owner, f"/leaderboards/easy/?by={measure}")
                assert ("none is shorter" in legend) is proved
                assert ("A shorter win may exist" in legend) is not proved
            # As the best to par, and among the latest wins.
            assert page(owner, f"/players/{player.name}/").count(">Perfect<") == 2 * proved
            assert (">Perfect game<" in page(owner, f"/games/{won['id']}/")) is proved


def can_win_in(moves, start, *, autoplay):
    """By a plain search. A position from which Finish wins is won."""
    reached = [start]
    for _ in range(moves):
        reached = {
            (frozenset(after.columns), frozenset(after.cells)): after
            for position in reached
            for card, piles in rules.options(position).legal.items()
            for pile in piles
            for after in [rules.play(position, (card, pile), autoplay)[0]]
        }.values()
        if any(map(rules.is_trivial, reached)):
            return True
    return False


@pytest.mark.parametrize("seed", range(10))
def test_no_win_is_shorter_with_autoplay_off(seed):
    cards = [rank + suit for rank in "TJQK" for suit in "CDHS"]
    random.Random(seed).shuffle(cards)
    start = Position(tuple(tuple(cards[n::8]) for n in range(8)), (None,), (9, 9, 9, 9))
    par = next(moves for moves in count(1) if can_win_in(moves, start, autoplay=True))
    assert not can_win_in(par - 1, start, autoplay=False)
