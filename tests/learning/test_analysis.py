import random
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games.engine.formats.notation import read_line, write_move
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.learning.analysis.findings import Played
from games.learning.analysis.reasons import drawback_of
from games.learning.models import StoredAnalysis
from games.play.models import GameRecord
from tests.harness.games import arrange, game_at, ranked_win, write_long_game
from tests.harness.lines import play, position_of, winning_line
from tests.harness.positions import ONE_MOVE_FROM_STUCK, THE_LOSING_MOVE

# Three cards to cells for nothing, and then the move that leaves none.
LOSING_LINE = {"deal": 1, "moves": "3a 2b 5c 1d"}


def analysis_of(client, state, query=""):
    return client.get(f"games/{state['id']}/analysis/{query}")


def wander(socket, seed):
    """Plays well, but for a few moves at random. Returns the positions of the final line."""
    chance, positions = random.Random(seed), [position_of(socket.state)]
    for _ in range(5):
        card = chance.choice(sorted(socket.state["legal"]))
        socket.do("move", card=card, to=chance.choice(socket.state["legal"][card]))
        positions.append(position_of(socket.state))
        line = winning_line(socket.state)
        positions += [position_of(play(socket, (move,))) for move in line[:-1][:4]]
        if len(line) < 8:
            break
    for move in winning_line(socket.state):
        if "finish" in socket.state["can"]:
            break
        positions.append(position_of(play(socket, (move,))))
    if socket.state["status"] == "playing":
        socket.do("finish" if "finish" in socket.state["can"] else "resign")
    return positions


@pytest.mark.parametrize(
    ("start", "autoplay"),
    [(deal(25904), True), (deal(164), False), (Position(deal(5152).columns, (None,) * 2), True)],
    ids=["standard", "autoplay off", "two cells"],
)
def test_the_figures_agree_and_each_mark_has_its_line(owner, player, start, autoplay):
    state = game_at(player, start, autoplay=autoplay, cells=len(start.cells))
    positions = wander(owner.sit(state), seed=3)
    analysis = analysis_of(owner, state)
    assert len(analysis["moves"]) == len(positions) - 1
    assert any(move["mark"] for move in analysis["moves"])
    pairs = pairwise([analysis["opening"], *analysis["moves"]])
    for position, (before, move) in zip(positions, pairs, strict=False):
        assert (move["to_win"] is not None) == (move["verdict"] == "winnable")
        if move["to_win"] is not None:
            assert move["cost"] == move["to_win"] + 1 - before["to_win"]
        assert bool(move["better"]) == bool((move["cost"] or 0) > 0 or move["mark"])
        if move["mark"]:
            assert move["advice"]["drawback"]
            line = [Move(*each) for each in move["advice"]["line"]]
            assert len(line) == before["to_win"]
            assert move["move"] != move["better"] == write_move(position, line[0])
            for each in line:
                assert rules.is_legal(position, each)
                position, _ = rules.play(position, each, autoplay)
            assert position.is_won if autoplay else rules.is_trivial(position)


def test_each_move_is_judged_under_its_own_autoplay(owner):
    moves = "7a 6b 6c 6h 6h ch"
    socket = owner.sit(owner.new_game(deal=1, autoplay=False))
    play(socket, read_line(deal(1), moves, autoplay_off=True).moves)
    socket.do("autoplay", on=True)
    switched = position_of(socket.state)
    socket.do("move", card=switched.columns[6][-1], to="6")
    game = socket.do("resign")
    *off, on = analysis_of(owner, game)["moves"]
    alone = owner.post("analyses/", moves=f"Deal 1, autoplay off\n{moves}")["moves"]
    assert [(move["cost"], move["autoplay"]) for move in off] == [(m["cost"], False) for m in alone]
    assert [move["cost"] for move in off[3:]] == [0, 0, 0]
    assert on["autoplay"]
    assert all(move["better"] != move["move"] for move in (*off, on))
    again = {"game": game["id"], "number": 7, "card": switched.columns[6][-1], "to": "6"}
    assert owner.post("analyses/tries/", **again)["cost"] == on["cost"]


@pytest.mark.parametrize(
    ("move", "line", "drawback"),
    [
        ("JHa", "QSb KSc JHa", "leaves the jack of hearts alone for 2 moves"),
        ("JHa", "QSb KSc", "the jack of hearts would have gone home by itself"),
        ("JH1", "QC4", "It split a run"),
        ("QS4", "QC4", "It blocked the better move"),
    ],
)
def test_a_marked_move_always_has_a_drawback(move, line, drawback):
    start = arrange("KS QS", "KC JS QH", "QC JH", "KH")
    first, *better = (Move(each[:2], each[2]) for each in (move, *line.split()))
    played = Played((start, rules.make_move(start, first)), (first,), autoplay=False)
    assert drawback in drawback_of(played, 1, better[0], tuple(better))


def test_the_move_that_lost_is_marked_and_may_be_tried_again(device):
    visitor = device()
    *_, last_good, losing = visitor.post("analyses/", **LOSING_LINE)["moves"]
    assert last_good["verdict"] == "winnable"
    assert losing.items() >= {"verdict": "unwinnable", "to_win": None, "mark": "lost"}.items()
    assert losing["advice"]["drawback"] == "It left no move at all."

    def retry(number, card, to):
        body = {"line": LOSING_LINE, "number": number, "card": card, "to": to}
        return visitor.request("POST", "analyses/tries/", body).json()

    assert retry(4, *losing["advice"]["move"])["good"]
    assert retry(4, **THE_LOSING_MOVE).items() >= {"good": False, "verdict": "unwinnable"}.items()
    assert retry(4, "KS", "h")["code"] == "illegal_move"
    assert retry(5, "6S", "d")["code"] == retry(0, "6S", "d")["code"] == "malformed"


def test_any_move_that_is_as_good_counts(owner, player):
    socket = owner.sit(game_at(player, arrange("JD QD KD", "KC", "KH", "KS")))
    state = play(socket, (Move("KD", "5"), Move("KD", "6"), Move("QD", "a")))
    assert [move["cost"] for move in analysis_of(owner, state)["moves"]] == [0, 1, 0]
    tries = {
        move: owner.post("analyses/tries/", game=state["id"], number=2, card=move[0], to=move[1])
        for move in (("QD", "a"), ("QD", "c"), ("QD", "8"), ("KD", "b"))
    }
    assert [each["good"] for each in tries.values()] == [True, True, True, False]


def test_a_game_begun_midway_is_analysed_from_there_and_once(owner):
    state = owner.new_game(midway={"line": LOSING_LINE, "frame": 3})
    socket = owner.sit(state)
    socket.do("move", **THE_LOSING_MOVE)
    socket.do("resign")
    first = analysis_of(owner, state)
    assert [move["mark"] for move in first["moves"]] == ["lost"]
    stored = StoredAnalysis.objects.get(game=state["id"])
    stored.findings = stored.findings.replace('"lost_from":1', '"lost_from":null')
    stored.save()
    assert analysis_of(owner, state)["moves"][0]["verdict"] == "unknown"
    position = ONE_MOVE_FROM_STUCK
    for move in owner.post("analyses/par/", game=state["id"])["line"]:
        assert rules.is_legal(position, move)
        position, _ = rules.play(position, move, True)
    assert position.is_won


def test_a_deal_that_was_never_winnable_blames_no_move(owner):
    analysis = owner.post("analyses/", deal=11982, moves="1a")
    assert analysis["opening"]["verdict"] == "unwinnable"
    assert (analysis["moves"][0]["mark"], analysis["moves"][0]["better"]) == (None, None)


def test_nothing_is_shown_of_a_deal_in_play_for_a_rank(owner):
    ranked = owner.send(owner.new_game(difficulty="easy"), "pause")["game"]
    assert owner.request("GET", f"games/{ranked['id']}/analysis/").json()["code"] == "not_finished"
    restart = owner.new_game(replaces=ranked["id"])
    owner.post(f"games/{ranked['id']}/take-back/")
    for method, path, body in (
        ("GET", f"games/{restart['id']}/analysis/", None),
        ("POST", "analyses/par/", {"game": restart["id"]}),
    ):
        assert owner.request(method, path, body).json()["code"] == "not_allowed"
    assert owner.get(f"games/{ranked['id']}/")["ranked"]
    owner.post("analyses/", deal=ranked["deal"], moves="")
    assert not owner.get(f"games/{ranked['id']}/")["ranked"]


def test_a_sealed_win_is_analysed_only_for_its_player(owner, stranger):
    won = ranked_win(owner)
    row = GameRecord.objects.filter(pk=won["id"])
    row.update(contest="daily:2020-01-01", sealed_until=timezone.now() + timedelta(hours=1))
    assert stranger.request("GET", f"games/{won['id']}/analysis/").status_code == 403
    assert stranger.request("POST", "analyses/par/", {"game": won["id"]}).status_code == 403
    own = analysis_of(owner, won)
    assert own["moves"][-1]["to_win"] == 0
    row.update(contest="", sealed_until=None)
    assert analysis_of(stranger, won) == own


def test_too_long_a_game_is_refused(owner, player):
    game = write_long_game(player, 2001)
    owner.send(game, "resign")
    assert owner.request("GET", f"games/{game['id']}/analysis/").json()["code"] == "too_large"
