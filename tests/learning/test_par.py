"""An analysis starts from par, and a deal's stored line needs no solver."""

import random
from contextlib import contextmanager

import pytest

from games.deals.models import Deal
from games.engine.formats.notation import read_line, write_line
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.learning.models import StoredAnalysis
from games.play.models import GameRecord
from games.solver import api
from tests.deployment.hosts import WITHOUT_SOLVER
from tests.harness.lines import play, sloppy_win
from tests.harness.server import Server

UNCATALOGUED = 3_000_000


@contextmanager
def catalogued(number, line, *, proved=False):
    written = write_line(deal(number), line)
    fields = {"verdict": "winnable", "rating": 50, "level": "normal", "status": "retired"}
    Deal.objects.create(number=number, par=len(line), par_line=written, proved=proved, **fields)
    try:
        yield
    finally:
        GameRecord.objects.filter(deal=number).delete()
        Deal.objects.filter(pk=number).delete()


def check_against_par(analysis, start, moves, par_line):
    """Returns the costs."""
    assert analysis["par"] == analysis["opening"]["to_win"] == len(par_line)
    costs = [move["cost"] for move in analysis["moves"]]
    assert sum(costs) == len(moves) - len(par_line)
    assert sum(cost < 0 for cost in costs) <= 1
    before = start
    for number, (move, entry) in enumerate(zip(moves, analysis["moves"], strict=True), 1):
        assert bool(entry["advice"]) == (entry["cost"] > 0)
        assert not entry["advice"] or tuple(entry["advice"]["move"]) != move
        assert not entry["cost"] or moves[:number] != par_line[:number]
        if entry["mark"]:
            position, line = before, entry["advice"]["line"]
            for each in line:
                assert rules.is_legal(position, each)
                position, _ = rules.play(position, each, True)
            assert position.is_won
            assert len(line) == entry["to_win"] + 1 - entry["cost"]
        before, _ = rules.play(before, move, True)
    return costs


def analyse(client, number, moves, cells=4):
    written = write_line(deal(number, cells), moves)
    return client.post("analyses/", deal=number, moves=f"{cells} cells\n{written}")


@pytest.mark.parametrize("seed", range(40))
def test_the_costs_of_a_win_add_up_to_its_moves_over_par_whenever_par_changes(owner, seed):
    chance, start = random.Random(seed), deal(number := UNCATALOGUED + seed)
    good, poor = api.appraise(start).moves, sloppy_win(start, chance, 3)
    moves = sloppy_win(start, chance, chance.randrange(6), chance.choice([good, poor, ()]))
    pars = chance.sample([good, poor, moves], 3)
    for par_line in pars:
        with catalogued(number, par_line):
            check_against_par(analyse(owner, number, moves), start, moves, par_line)
    check_against_par(analyse(owner, number, moves), start, moves, good)


def test_a_move_as_good_as_pars_is_not_marked(owner):
    """After 3a, the beams miss this win."""
    line = read_line(
        deal(104),
        "3a 3b 83 38 53 25 4c 42 48 4d 31 72 ch 82 8h 8h 2h 52 85 18 14 18 12 1h 75 76 6h 21v8 27"
        " 2b 52v2 67 64",
    ).moves
    analysis = analyse(owner, 104, line[:1])
    assert analysis["par"] == len(line)
    assert analysis["moves"][0]["mark"] is None


def test_a_win_under_par_credits_the_move_that_left_its_line(owner):
    start = deal(number := UNCATALOGUED + 100)
    moves = api.appraise(start).moves
    poor = sloppy_win(start, random.Random(1), 8)
    assert len(poor) > len(moves)
    with catalogued(number, poor):
        assert min(check_against_par(analyse(owner, number, moves), start, moves, poor)) < 0


def test_other_cells_have_the_solvers_par_and_watch_par_plays_it(owner):
    with catalogued(number := UNCATALOGUED + 101, api.appraise(deal(number)).moves):
        moves = sloppy_win(start := deal(number, 3), random.Random(1), 3)
        line = owner.post("analyses/par/", line={"deal": number, "moves": "3 cells\n"})["line"]
        assert line == [list(move) for move in api.appraise(start).moves]
        check_against_par(analyse(owner, number, moves, 3), start, moves, line)


def test_undone_moves_cost_nothing_and_a_mistake_on_a_new_par_line_is_dropped(owner):
    start = deal(number := UNCATALOGUED + 102)
    good, moves = api.appraise(start).moves, sloppy_win(start, random.Random(2), 5)
    with catalogued(number, good), owner.sit(owner.new_game(deal=number)) as socket:
        play(socket, good[:1])
        socket.do("undo")
        won = play(socket, moves)
        costs = check_against_par(owner.get(f"games/{won['id']}/analysis/"), start, moves, good)
        assert sum(costs) == won["moves"] - owner.get(f"games/{won['id']}/review/")["par"]
        worst = f"me/mistakes/{owner.post('me/mistakes/collect/')['due'][0]}/"
        card, to = owner.get(worst)["analysed"]["advice"]["move"]
        assert owner.post(f"{worst}tries/", card=card, to=to)["good"]
        Deal.objects.filter(pk=number).update(par=len(moves), par_line=write_line(start, moves))
        assert owner.request("GET", worst).status_code == 404
        assert StoredAnalysis.objects.filter(game=won["id"]).count() == 1


def test_par_is_given_but_not_applied_with_autoplay_off(owner):
    with catalogued(number := UNCATALOGUED + 103, line := api.appraise(deal(number)).moves):
        analysis = owner.post("analyses/", moves=f"Deal {number}, autoplay off\n1a")
    assert analysis["opening"]["to_win"] > analysis["par"] == len(line)


@pytest.mark.parametrize("proved", [True, False])
def test_a_stored_line_is_given_with_no_solver(device, proved):
    line = api.solve(start := deal(number := UNCATALOGUED + 104)).moves
    with catalogued(number, line, proved=proved), Server(**WITHOUT_SOLVER) as host:
        visitor = device(on=host)
        watched = visitor.post("analyses/par/", line={"deal": number, "moves": ""})
        answer = visitor.post("positions/", layout=number)
        analysis = analyse(visitor, number, line)
    assert watched["proved"] == analysis["proved"] == proved
    assert ("A shorter win may exist." in answer["text"]) != proved
    played = tuple(Move(*move) for move in watched["line"])
    assert played == read_line(start, answer["moves"]).moves == line
    assert answer["proved"] == ("it is proved" in answer["text"]) == proved
    assert not any(check_against_par(analysis, start, line, line))
