import pytest
from django.db import transaction

from games.deals.catalogue import shipped_pars
from games.play.models import GameRecord
from games.scores.boards import definitions, rescoring
from games.scores.models import Band, Best, Result, StalePar, StaleRows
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
