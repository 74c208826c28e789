"""Solves deals or a layout for `freecell solve`, on several cores, and answers in order."""

import json
import multiprocessing
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import NamedTuple

from games.engine.formats.notation import write_line
from games.engine.numbering import deal_number
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.solver import api
from games.solver.results import Verdict


class Request(NamedTuple):
    cells: int = 4
    shortest: bool = False
    verdicts_only: bool = False

    @property
    def deals_per_chunk(self) -> int:
        """Enough to be worth handing to a worker, and few enough that progress shows."""
        if self.verdicts_only:
            return 2_000 if self.cells == 4 else 100
        return 10 if self.shortest else 100


class Answer(NamedTuple):
    deal: int | None
    result: Verdict
    moves: str = ""

    def as_json(self) -> str:
        return json.dumps(self._asdict())

    def as_text(self) -> str:
        subject = f"Deal {self.deal}" if self.deal else "The layout"
        if self.result == "unknown":
            return f"{subject} is unknown: the search ran out of room."
        if not (count := len(self.moves.split())):
            return f"{subject} is {'already won' if self.result == 'winnable' else self.result}."
        return f"{subject} is winnable in {count} move{'s' * (count > 1)}: {self.moves}"


def answer_layout(position: Position, request: Request) -> Answer:
    return _answer(deal_number(position), position, request)


def answer_deals(ranges: Sequence[range], request: Request, jobs: int) -> Iterator[list[Answer]]:
    """The answers, a chunk at a time."""
    size = request.deals_per_chunk
    chunks = (deals[at : at + size] for deals in ranges for at in range(0, len(deals), size))
    if jobs == 1 or sum(map(len, ranges)) <= 4 * size:
        yield from (_answer_chunk(chunk, request) for chunk in chunks)
        return
    # Compiled here first, or every worker would compile the same code.
    api.verdict(deal(1))
    workers = _workers(request, jobs)
    running: deque[Future[list[Answer]]] = deque()
    try:
        for chunk in chunks:
            running.append(workers.submit(_answer_chunk, chunk, request))
            if len(running) > 4 * jobs:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        workers.shutdown(cancel_futures=True)


def _workers(request: Request, jobs: int) -> Executor:
    """A search lets other threads run, but the engine's replay of a line does not."""
    if request.verdicts_only:
        return ThreadPoolExecutor(jobs)
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_ctrl_c_to_parent)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _answer_chunk(numbers: range, request: Request) -> list[Answer]:
    if request.verdicts_only:
        return list(map(Answer, numbers, api.deal_verdicts(numbers, cells=request.cells)))
    return [_answer(number, deal(number), request) for number in numbers]


def _answer(number: int | None, position: Position, request: Request) -> Answer:
    result, moves = api.solve(position, cells=request.cells, shortest=request.shortest)
    return Answer(number, result, write_line(api.with_cells(position, request.cells), moves))
