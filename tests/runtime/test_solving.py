"""The solver's child, with stand-ins from the standard library for its searches."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from games.engine.refusal import Refusal
from games.runtime import solving
from games.runtime.solving import ANALYSES, HINTS, Call, SolverStopped, child, turns
from tests.harness.processes import have_ended
from tests.harness.waiting import eventually

PID = Call("os:getpid")
NOW = Call("time:monotonic")


@pytest.fixture
def solver(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "deployment" / "no_solver")
    made = solving.Solver()
    yield made
    if made._child:
        made._child._process.kill()


def sleep(seconds):
    return Call("time:sleep", (seconds,))


def test_a_newcomer_goes_before_one_who_has_had_a_turn(solver):
    many = [solver.ask(HINTS, "busy", sleep(0.2)) for _ in range(12)]
    many[0].result()
    solver.ask(HINTS, "newcomer", PID).result()
    assert not many[3].done()


def test_a_hint_does_not_wait_for_an_analysis(solver):
    analysis = solver.ask(ANALYSES, 1, sleep(50))
    solver.ask(HINTS, 1, PID).result()
    assert not analysis.done()


def test_an_answer_is_kept_for_whoever_asks_the_same(solver):
    asked = [solver.ask(HINTS, asker, NOW, keep=True) for asker in range(3)]
    assert len({each.result() for each in asked}) == 1
    assert solver.ask(HINTS, 9, NOW, keep=True).done()
    assert solver.ask(HINTS, 9, NOW).result() > asked[0].result()


def test_one_asker_cannot_fill_the_queue(solver):
    with pytest.raises(Refusal, match="busy"):
        for _ in range(turns.MOST_FROM_ONE_ASKER + 2):
            solver.ask(ANALYSES, "greedy", sleep(50))
    assert solver.ask(ANALYSES, "another", PID).cancel()
    for question in solver._queues[ANALYSES]._waiting["greedy"]:
        question.answer.cancel()


def test_a_child_that_is_killed_or_out_of_memory_or_stuck_is_replaced(solver):
    pid = solver.ask(HINTS, 1, PID).result()
    with pytest.raises(SolverStopped):
        solver.ask(HINTS, 1, Call("builtins:bytearray", (2**60,))).result()
    with pytest.raises(SolverStopped):
        solver.ask(HINTS, 1, Call("os:kill", (pid, signal.SIGKILL))).result()
    frozen = solver.ask(HINTS, 1, PID).result()
    eventually(lambda: not solver.is_loading)
    os.kill(frozen, signal.SIGSTOP)
    with pytest.raises(SolverStopped):
        solver.ask(HINTS._replace(most_seconds=0.1), 1, PID).result()
    assert solver.ask(HINTS, 1, PID).result() not in (pid, frozen)


def test_an_idle_child_exits_and_a_question_starts_another(solver, monkeypatch):
    pid = solver.ask(HINTS, 1, PID).result()
    monkeypatch.setattr(child, "IDLE_SECONDS", 0)
    eventually(lambda: have_ended({pid}))
    monkeypatch.setattr(child, "IDLE_SECONDS", 90)
    assert solver.ask(HINTS, 1, PID).result() != pid


def test_a_child_that_cannot_start_is_a_refusal(solver, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Too many open files")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    solver.warm_up()
    with pytest.raises(SolverStopped):
        solver.rate({1: ""}).result()
