"""Gets a line's findings: from the database, or else from the solver, a little at a time."""

import asyncio
import hashlib
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import msgspec
from django.db import IntegrityError, transaction

from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import MOST_MOVES
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared.game import Game
from games.engine.shared.rules.position import Position
from games.learning.analysis.findings import Findings, Line, Played
from games.learning.bisecting import first_lost, last_winnable
from games.learning.models import StoredAnalysis
from games.play.models import GameRecord
from games.runtime import limits
from games.runtime.database.pools import on_loop
from games.runtime.solving import ANALYSES, Call, SolverStopped, solver
from games.solver.results import Verdict

PASTED_LINES_KEPT = 1_000
_POSITIONS_A_TURN = 25

_under_way: dict[str, asyncio.Task[Findings]] = {}


def played_in(game: Game) -> Played:
    if game.step.moves > MOST_MOVES:
        raise Refusal(
            "too_large", phrase("A game of over %(most)d moves is not analysed.", most=MOST_MOVES)
        )
    steps = game.step.line()
    # What Finish sends home is on the last step.
    ever_on = game.autoplay or any(step.sent_home for step in steps[:-1])
    moves = tuple(step.move for step in steps if step.move)
    return Played(tuple(step.position for step in steps), moves, ever_on)


def findings_of(record: GameRecord, played: Played, asker: Hashable) -> Findings:
    """`record` is unsaved for a pasted line."""
    game_id = None if record._state.adding else record.pk
    start = played.positions[0]
    named = (game_id, write_layout(start), len(start.cells), played.moves, played.autoplay)
    key = hashlib.sha256(msgspec.json.encode((*named, played.positions[-1].is_won))).hexdigest()
    if stored := StoredAnalysis.objects.filter(pk=key).first():
        return msgspec.json.decode(stored.findings, type=Findings)
    limits.SOLVER.charge(asker)
    try:
        findings = on_loop(_survey_once(key, played, asker))
    except SolverStopped:
        return Findings([0 if each.is_won else None for each in played.positions], None, {}, {})
    _store(
        StoredAnalysis(key=key, game_id=game_id, findings=msgspec.json.encode(findings).decode())
    )
    return findings


def _store(analysis: StoredAnalysis) -> None:
    # Another request may have stored the same, or the game may have been deleted.
    with suppress(IntegrityError), transaction.atomic():
        analysis.save(force_insert=True)
    if not analysis.game_id:
        pasted = StoredAnalysis.objects.filter(game=None).order_by("-made_at")
        surplus = list(pasted.values_list("pk", flat=True)[PASTED_LINES_KEPT:])
        StoredAnalysis.objects.filter(pk__in=surplus).delete()


async def _survey_once(key: str, played: Played, asker: Hashable) -> Findings:
    if key not in _under_way:
        _under_way[key] = asyncio.create_task(_survey(played, asker))
        _under_way[key].add_done_callback(lambda _: _under_way.pop(key))
    return await _under_way[key]


async def _survey(played: Played, asker: Hashable) -> Findings:
    async def verdict(position: Position) -> Verdict:
        return await asyncio.wrap_future(solver.verdict(ANALYSES, asker, position))

    async def search(function: str, *arguments: object) -> Any:
        call = Call(f"games.learning.analysis.searching:{function}", arguments)
        return await asyncio.wrap_future(solver.ask(ANALYSES, asker, call))

    positions = played.positions
    last = await last_winnable(positions, verdict)
    winnable = 0 if last is None else last + 1
    lost = await first_lost(positions[winnable:], verdict)
    distinct = tuple(dict.fromkeys(positions[:winnable]))
    found: dict[Position, Line | None] = {}
    for start in range(0, len(distinct), _POSITIONS_A_TURN):
        some = distinct[start : start + _POSITIONS_A_TURN]
        found |= zip(some, await search("quick_lines", some, played.autoplay), strict=True)
    lines = [found.get(position) for position in positions]
    lost_from = None if lost is None else winnable + lost
    findings: Findings = await search("reconcile", played, lines, lost_from)
    return findings
