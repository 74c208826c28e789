"""Solves deals or a layout for `freecell solve`, on several cores, and answers in order."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from games.engine.formats.notation import write_line
from games.engine.numbering import deal_number
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.par.exact import Progress
from games.solver.results import Shortest, Verdict
from games.solver.tools.workers import in_order, processes

_CLAIMS = {None: "", True: ", the proved minimum", False: ", not proved the minimum"}


class Request(NamedTuple):
    cells: int = 4
    shortest: bool = False
    verdicts_only: bool = False
    autoplay: bool = True
    proof_budget: int = api.DEFAULT_PROOF
    # Told of proofs in this process only.
    progress: Progress | None = None

    @property
    def deals_per_chunk(self) -> int:
        """Enough to be worth handing to a worker, and few enough that progress shows."""
        if self.verdicts_only:
            return 2_000 if self.cells == 4 else 100
        if not self.autoplay:
            return 10
        return 1 if self.shortest else 100


class Answer(NamedTuple):
    deal: int | None
    result: Verdict
    moves: str = ""
    # None unless the shortest was asked for.
    proved: bool | None = None

    def as_json(self) -> str:
        fields = self._asdict()
        if self.proved is None:
            del fields["proved"]
        return json.dumps(fields)

    def as_text(self) -> str:
        subject = f"Deal {self.deal}" if self.deal else "The layout"
        if self.result == "unknown":
            return f"{subject} is unknown: the search ran out of room."
        if not (count := len(self.moves.split())):
            return f"{subject} is {'already won' if self.result == 'winnable' else self.result}."
        claim = _CLAIMS[self.proved]
        return f"{subject} is winnable in {count} move{'s' * (count > 1)}{claim}: {self.moves}"


def answer_layout(position: Position, request: Request) -> Answer:
    return _answer(deal_number(position), position, request)


def answer_deals(ranges: Sequence[range], request: Request, jobs: int) -> Iterator[list[Answer]]:
    """The answers, a chunk at a time."""
    size = request.deals_per_chunk
    chunks = (deals[at : at + size] for deals in ranges for at in range(0, len(deals), size))
    if jobs == 1 or sum(map(len, ranges)) <= 4 * size:
        yield from (_answer_chunk(chunk, request) for chunk in chunks)
        return
    request = request._replace(progress=None)
    # Compiled here first, or every worker would compile the same code.
    _answer_chunk(range(2, 3), request._replace(proof_budget=api.IMPORT_PROOF))
    # A search lets other threads run, but the engine's replay of a line does not.
    workers = ThreadPoolExecutor(jobs) if request.verdicts_only else processes(jobs)
    # One proof can take as long as dozens of others, which must not wait for it.
    ahead = (50 if size == 1 else 4) * jobs
    yield from in_order(workers, partial(_answer_chunk, request=request), chunks, ahead)


def _answer_chunk(numbers: range, request: Request) -> list[Answer]:
    if request.verdicts_only:
        return list(map(Answer, numbers, api.deal_verdicts(numbers, cells=request.cells)))
    return [_answer(number, deal(number), request) for number in numbers]


def _answer(number: int | None, position: Position, request: Request) -> Answer:
    position = api.with_cells(position, request.cells)
    if not request.autoplay:
        found = Shortest(*api.solve_without_autoplay(position))
    elif request.shortest:
        found = api.shortest_line(position, request.proof_budget, request.progress)
    else:
        found = Shortest(*api.solve(position))
    line = write_line(position, found.moves, autoplay=request.autoplay)
    return Answer(number, found.verdict, line, found.proved if request.shortest else None)
