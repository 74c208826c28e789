"""Gets a line's findings: from the database, or else from the solver, a little at a time."""

import asyncio
import hashlib
from collections.abc import Hashable
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec
from django.db import IntegrityError, transaction

from games.engine.formats.layouts import write_layout
from games.engine.formats.notation import MOST_MOVES
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import events
from games.engine.shared.game import Game
from games.engine.shared.rules.position import Position
from games.learning import coach
from games.learning.analysis.findings import Findings, Line, Played, Survey
from games.learning.analysis.following import from_par
from games.learning.bisecting import first_lost, last_winnable
from games.learning.models import StoredAnalysis
from games.learning.stored_par import stored_par
from games.play import access, guard, ranked, replays
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime import limits
from games.runtime.database.pools import on_loop
from games.runtime.solving import ANALYSES, Call, SolverStopped, solver
from games.solver.results import Verdict

PASTED_LINES_KEPT = 1_000
_POSITIONS_A_TURN = 25

_under_way: dict[str, asyncio.Task[Findings]] = {}


def open_line(player: Player | None, source: replays.Source) -> tuple[GameRecord, list[Played]]:
    """Refuses, or unranks a game on the same deal, if its analysis would be help."""
    with replays.history_in(player, source) as (record, history):
        stretches = stretches_of(history)
    if player and access.is_owner(player, record):
        guard.before_using(record)
        ranked.before_review(record)
    else:
        guard.before_showing(player, record)
    return record, stretches


def is_kept(record: GameRecord) -> bool:
    """False after `of` only if the solver stopped, so that its findings are empty."""
    return StoredAnalysis.objects.filter(game=record).exists()


def stretches_of(history: list[Game]) -> list[Played]:
    """The final line, cut wherever autoplay was switched."""
    steps = history[-1].step.line()
    # Of the moves that have had a number, the latest is the one on the final line.
    settings = {
        game.step.moves: game.autoplay for game in history if isinstance(game.last, events.Moved)
    }
    stretches, start = [], steps[0].position
    for autoplay, grouped in groupby(steps[1:], lambda step: settings[step.moves]):
        some = list(grouped)
        positions = (start, *(step.position for step in some))
        stretches.append(Played(positions, tuple(s.move for s in some if s.move), autoplay))
        start = positions[-1]
    return stretches or [Played((start,), (), history[-1].autoplay)]


def of(record: GameRecord, stretches: list[Played], asker: Hashable) -> Survey:
    """`record` is unsaved for a pasted line. Par is applied at each reading, as it can change."""
    if sum(len(played.moves) for played in stretches) > MOST_MOVES:
        raise Refusal(
            "too_large", phrase("A game of over %(most)d moves is not analysed.", most=MOST_MOVES)
        )
    game_id = None if record._state.adding else record.pk
    keyed = {_key_of(game_id, played): played for played in stretches}
    found = {
        keyed[key]: msgspec.json.decode(stored.findings, type=Findings)
        for key, stored in StoredAnalysis.objects.in_bulk(keyed).items()
    }
    if missing := {key: played for key, played in keyed.items() if played not in found}:
        limits.SOLVER.charge(asker)
    first, *later = stretches
    stored = stored_par(record)
    par = stored or on_loop(coach.appraise(asker, record))
    for key, played in missing.items():
        found[played] = _find(key, game_id, played, par.moves if played == first else (), asker)
    opening = first, from_par(first, found[first], par.moves)
    surveyed = [opening, *((played, found[played]) for played in later)]
    return Survey(surveyed, len(par.moves) or None, bool(stored and stored.proved))


def _key_of(game_id: str | None, played: Played) -> str:
    start = played.positions[0]
    named = (game_id, write_layout(start), len(start.cells), played.moves, played.autoplay)
    return hashlib.sha256(msgspec.json.encode((*named, played.positions[-1].is_won))).hexdigest()


def _find(
    key: str, game_id: str | None, played: Played, par_line: Line, asker: Hashable
) -> Findings:
    try:
        findings = on_loop(_survey_once(key, played, par_line, asker))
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


async def _survey_once(key: str, played: Played, par_line: Line, asker: Hashable) -> Findings:
    if key not in _under_way:
        _under_way[key] = asyncio.create_task(_survey(played, par_line, asker))
        _under_way[key].add_done_callback(lambda _: _under_way.pop(key))
    return await _under_way[key]


async def _survey(played: Played, par_line: Line, asker: Hashable) -> Findings:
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
    findings: Findings = await search("reconcile", played, lines, lost_from, par_line)
    return findings
