"""After an upgrade that changes par: corrects deals and games, then results, then the boards.

A migration lists the deals in `StalePar`. Each piece of work is one transaction and is safe to
repeat, so the server can stop at any point, and several processes can work at once.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F, OuterRef, Subquery

from games.deals.catalogue import shipped_pars
from games.deals.models import Deal
from games.deals.pacing import brief_transaction
from games.engine.shared.rules.position import STANDARD_CELLS
from games.play.models import GameRecord
from games.runtime.database.pools import ThreadPool
from games.runtime.solving import SolverStopped, solver
from games.scores import scoring
from games.scores.models import Result, StalePar, StaleRows

_SECONDS_AT_START = 5
_REST_SECONDS = 300
_SHIPPED_A_WRITE = 250
_SOLVED_A_WRITE = 20

_pool = ThreadPool("rescoring", 1)


def begin() -> None:
    """Before serving, do what needs no solver, for a few seconds. A small site finishes here."""
    until = time.monotonic() + _SECONDS_AT_START
    while time.monotonic() < until and _correct_shipped_deals():
        pass
    scoring.catch_up_on_everyone(until - time.monotonic())


async def carry_on() -> None:
    try:
        while await _pool.run(advance):
            pass
    except SolverStopped:
        # A host that cannot run the solver should not start it again every few seconds.
        await asyncio.sleep(_REST_SECONDS)


def advance() -> bool:
    """Do one piece of the work. False if none is left."""
    return _correct_shipped_deals() or _correct_added_deals()


def _correct_shipped_deals() -> bool:
    if numbers := _next_deals(StalePar.Turn.SHIPPED, _SHIPPED_A_WRITE):
        pars = shipped_pars(dict.fromkeys(numbers, STANDARD_CELLS))
        _store({number: pars[number].par if number in pars else None for number in numbers})
    return bool(numbers)


def _correct_added_deals() -> bool:
    for turn in (StalePar.Turn.PLAYED, StalePar.Turn.UNPLAYED):
        if numbers := _next_deals(turn, _SOLVED_A_WRITE):
            layouts = dict(Deal.objects.filter(pk__in=numbers).values_list("number", "layout"))
            rated = solver.rate(layouts).result()
            _store({number: rated[number].par if number in rated else None for number in numbers})
            return True
    return False


def _next_deals(turn: StalePar.Turn, most: int) -> list[int]:
    waiting = StalePar.objects.filter(turn=turn).order_by("number")
    return list(waiting.values_list("number", flat=True)[:most])


def _store(pars: Mapping[int, int | None]) -> None:
    """A deal for which the solver found no line keeps the par that it has."""
    by_par = defaultdict(list)
    for number, par in pars.items():
        if par is not None:
            by_par[par].append(number)
    with brief_transaction():
        # First, so that a second process waits here.
        if not StalePar.objects.filter(number__in=pars).delete()[0]:
            return
        for par, numbers in by_par.items():
            Deal.objects.filter(pk__in=numbers).exclude(par=par).update(par=par)
        _rescore([number for numbers in by_par.values() for number in numbers])


def _rescore(numbers: list[int]) -> None:
    games = GameRecord.objects.filter(deal__in=numbers, cells=STANDARD_CELLS, par__isnull=False)
    games.update(par=Subquery(Deal.objects.filter(pk=OuterRef("deal")).values("par")))
    wins = Result.objects.filter(game__in=games)
    players = set(wins.values_list("player", flat=True))
    par = Subquery(GameRecord.objects.filter(pk=OuterRef("game")).values("par"))
    wins.update(over_par=F("moves") - par)
    StaleRows.objects.bulk_create([StaleRows(player_id=player) for player in players])
