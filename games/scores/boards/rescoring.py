"""After an upgrade that changes par: corrects deals and games, then results, then the boards.

A migration lists the deals in `StalePar`. Each piece of work is one transaction and is safe to
repeat, so the server can stop at any point, and several processes can work at once.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F, OuterRef, QuerySet, Subquery

from games.deals.catalogue import shipped_pars
from games.deals.models import Deal, Par, cells_at
from games.deals.pacing import brief_transaction
from games.play.models import GameRecord
from games.runtime.database.pools import ThreadPool
from games.runtime.database.sql import update_rows
from games.runtime.solving import SolverStopped, solver
from games.scores import scoring
from games.scores.models import Result, StalePar, StaleRows

_SECONDS_AT_START = 5
_REST_SECONDS = 300
_SHIPPED_A_WRITE = 250
# No move is waiting yet, and each piece reads through the shipped files.
_SHIPPED_A_WRITE_AT_START = 2_000
_SOLVED_A_WRITE = 20

_pool = ThreadPool("rescoring", 1)


def begin() -> None:
    """Before serving, do what needs no solver, for a few seconds. A small site finishes here."""
    until = time.monotonic() + _SECONDS_AT_START
    while time.monotonic() < until and _correct_shipped_deals(_SHIPPED_A_WRITE_AT_START):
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
    return _correct_shipped_deals(_SHIPPED_A_WRITE) or _correct_added_deals()


def _correct_shipped_deals(most: int) -> bool:
    numbers = _next_deals(StalePar.Turn.SHIPPED, most)
    if numbers:
        cells_of = _cells_of(numbers)
        _store(numbers, shipped_pars(cells_of), cells_of)
    return bool(numbers)


def _correct_added_deals() -> bool:
    for turn in (StalePar.Turn.PLAYED, StalePar.Turn.UNPLAYED):
        if numbers := _next_deals(turn, _SOLVED_A_WRITE):
            cells_of = _cells_of(numbers)
            # An admin may have added a deal that this release ships.
            shipped = shipped_pars(cells_of)
            _store(numbers, shipped | _solved_pars(set(numbers) - set(shipped)), cells_of)
            return True
    return False


def _next_deals(turn: StalePar.Turn, most: int) -> list[int]:
    waiting = StalePar.objects.filter(turn=turn).order_by("number")
    return list(waiting.values_list("number", flat=True)[:most])


def _cells_of(numbers: list[int]) -> dict[int, int]:
    levels = Deal.objects.filter(pk__in=numbers).values_list("number", "level")
    return {number: cells_at(level) for number, level in levels}


def _solved_pars(numbers: set[int]) -> dict[int, Par]:
    """Leaves out each deal that the solver cannot win, or whose stored line is shorter."""
    deals = Deal.objects.in_bulk(numbers)
    layouts = {number: deal.layout for number, deal in deals.items()}
    pars = {}
    for number, found in (solver.rate(layouts).result() if layouts else {}).items():
        deal = deals[number]
        if found.par is None:
            continue
        # A par with no line to show for it gives way, even to a longer one.
        if not deal.par_line or deal.par is None or found.par < deal.par:
            pars[number] = Par(found.par, found.proved, found.par_line)
        elif found.par == deal.par:
            pars[number] = Par(deal.par, deal.proved or found.proved, deal.par_line)
    return pars


def _store(numbers: list[int], pars: Mapping[int, Par], cells_of: Mapping[int, int]) -> None:
    by_cells = defaultdict(list)
    for number in pars:
        by_cells[cells_of[number]].append(number)
    with brief_transaction():
        # First, so that a second process waits here.
        if not StalePar.objects.filter(number__in=numbers).delete()[0]:
            return
        update_rows(Deal, Par._fields, [(*par, number) for number, par in pars.items()])
        for cells, alike in by_cells.items():
            _rescore(GameRecord.objects.filter(deal__in=alike, cells=cells, par__isnull=False))


def _rescore(games: QuerySet[GameRecord]) -> None:
    deals_par = Subquery(Deal.objects.filter(pk=OuterRef("deal")).values("par"))
    stale = games.exclude(par=deals_par)
    wins = Result.objects.filter(game__in=stale)
    players = set(wins.values_list("player", flat=True))
    # Before the games, which are then no longer stale.
    new_par = Subquery(GameRecord.objects.filter(pk=OuterRef("game")).values("deal__par"))
    wins.update(over_par=F("moves") - new_par)
    stale.update(par=deals_par)
    StaleRows.objects.bulk_create([StaleRows(player_id=player) for player in players])
