from concurrent.futures import Future
from importlib import import_module

import pytest
from django.db import transaction

from games.deals.catalogue import shipped_pars
from games.deals.models import Deal, Par
from games.play.models import GameRecord
from games.runtime.database.sql import execute
from games.runtime.solving import Rated
from games.scores.boards import definitions, rescoring
from games.scores.models import Band, Best, Result, StalePar, StaleRows
from tests.deals.fixtures import NEW, catalogue, make_deal  # noqa: F401
from tests.harness.waiting import eventually

pytestmark = pytest.mark.database


def shipped_par(number):
    return shipped_pars({number: 4})[number].par


def on_deal(result, number, **fields):
    GameRecord.objects.filter(pk=result.pk).update(deal=number, **fields)
    StalePar.objects.get_or_create(number=number, turn=StalePar.Turn.SHIPPED)


def test_a_win_that_led_by_a_poor_par_gives_way_to_a_better_one(enter):
    def win(*player, **measures):
        return Result.objects.get(pk=enter(*player, **measures))

    lucky = win(moves=60, par=72)
    good = win(lucky.player, moves=shipped_par(2) + 1, par=shipped_par(2))
    two_cells = win(moves=50, par=48)
    board = definitions.level_board("easy", measure="moves")
    rows = Best.objects.filter(board=board.key).order_by("score")
    assert rows[0].result_id == lucky.pk

    with transaction.atomic():
        on_deal(lucky, 3, par=72)
        on_deal(good, 2, par=shipped_par(2))
        on_deal(two_cells, 2, par=48, cells=2)
    rescoring.begin()
    # The server's chore may have taken the last piece of the work.
    eventually(lambda: not StalePar.objects.exists() and not StaleRows.objects.exists())

    for result in (lucky, good, two_cells):
        result.refresh_from_db()
    assert lucky.game.par == shipped_par(3)
    assert (lucky.over_par, good.over_par, two_cells.over_par) == (60 - lucky.game.par, 1, 2)
    # Other tests' wins on those deals are put back on the board too.
    own = rows.filter(player__in=[good.player, two_cells.player])
    assert [(row.result_id, row.score) for row in own] == [
        (result.pk, board.score(result)) for result in (good, two_cells)
    ]
    assert sum(Band.objects.filter(board=board.key).values_list("size", flat=True)) == rows.count()
    assert not rescoring.advance()


@pytest.fixture
def unseen(catalogue):  # noqa: F811
    """Rolled back, so that the server's own task takes none of the work."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def par_of(number):
    return Deal.objects.values_list(*Par._fields).get(pk=number)


def test_a_level_with_fewer_cells_is_rescored_only_in_games_with_its_cells(enter, unseen):
    number = Deal.objects.filter(level="2cells").earliest("number").number
    Deal.objects.filter(pk=number).update(par=99, par_line="")
    own, other = (Result.objects.get(pk=enter(moves=100, par=99)) for _ in range(2))
    on_deal(own, number, par=99, cells=2)
    on_deal(other, number, par=99, cells=4)
    assert rescoring.advance()
    shipped = shipped_pars({number: 2})[number]
    assert par_of(number) == shipped
    scored = Result.objects.values_list("game__par", "over_par")
    assert scored.get(pk=own.pk) == (shipped.par, 100 - shipped.par)
    assert scored.get(pk=other.pk) == (99, 1)


def test_a_deal_that_was_added_before_it_shipped_takes_the_shipped_par(unseen):
    Deal.objects.filter(pk=617).update(par=1, proved=True, par_line="1a")
    StalePar.objects.create(number=617, turn=StalePar.Turn.UNPLAYED)
    assert rescoring.advance()
    assert par_of(617) == shipped_pars({617: 4})[617]


@pytest.mark.parametrize(
    ("stored", "found", "kept"),
    [
        ((30, False, "old"), (29, True, "new"), (29, True, "new")),
        ((30, False, "old"), (30, True, "new"), (30, True, "old")),
        ((30, True, "old"), (30, False, "new"), (30, True, "old")),
        ((30, False, "old"), (31, False, "new"), (30, False, "old")),
        ((30, False, ""), (31, False, "new"), (31, False, "new")),
        ((30, False, ""), (None, False, ""), (30, False, "")),
    ],
)
def test_an_added_deal_keeps_the_shortest_line_known(unseen, monkeypatch, stored, found, kept):
    # This number ships with two cells, but here it is the admin's, with four.
    number = Deal.objects.filter(level="2cells").earliest("number").number
    Deal.objects.filter(pk=number).update(shipped=False, level="easy", **Par(*stored)._asdict())
    answer = Future()
    answer.set_result({number: Rated(number, "", "winnable", 95, *found)})
    monkeypatch.setattr(rescoring.solver, "rate", lambda _: answer)
    for waiting in (number, NEW):
        StalePar.objects.create(number=waiting, turn=StalePar.Turn.PLAYED)
    assert rescoring.advance()
    assert par_of(number) == kept
    assert not StalePar.objects.exists()


def test_an_upgrade_lists_deals_beside_those_that_the_last_one_left(unseen):
    make_deal(NEW), make_deal(NEW + 1, played=1), make_deal(NEW + 2, proved=True)
    StalePar.objects.create(number=NEW + 1, turn=StalePar.Turn.UNPLAYED)
    (listing,) = import_module("games.scores.migrations.0018_proved_pars").RESCORE
    execute(listing.sql, [])
    added = StalePar.objects.exclude(turn=StalePar.Turn.SHIPPED).values_list("number", "turn")
    assert dict(added) == {NEW: StalePar.Turn.UNPLAYED, NEW + 1: StalePar.Turn.PLAYED}
    assert StalePar.objects.count() == Deal.objects.exclude(par=None).count() - 1
