"""Can this be won?, and the guard that keeps it from helping with a ranked or sealed game."""

import pytest
from websockets.exceptions import InvalidStatus

from games.deals.models import Deal
from games.engine.formats.layouts import write_layout
from games.engine.shared import rules
from games.engine.shared.rules.dealing import deal
from games.engine.shared.rules.position import Position
from games.play import guard
from games.play.live import log
from games.play.models import GameRecord
from games.scores.daily import tries
from tests.harness.games import arrange, game_at, ranked_win
from tests.harness.lines import any_move, play, position_of, win, winning_line

ENDGAME = write_layout(arrange("QS KS", "QH KH", "JH", cells="- - - KD"))
# Every way to get moves from a layout.
ROUTES = {
    "positions/": lambda layout: {"layout": layout},
    "replays/": lambda layout: {"layout": layout, "moves": ""},
    "analyses/": lambda layout: {"layout": layout, "moves": ""},
    "analyses/par/": lambda layout: {"line": {"layout": layout, "moves": ""}},
    "games/": lambda layout: {"layout": layout},
    "games/?midway": lambda layout: {
        "midway": {"line": {"layout": layout, "moves": ""}, "frame": 0}
    },
}


def disguised(state, moves=3):
    """Some moves on, with the columns and the cells in another order."""
    position = position_of(state)
    for move in winning_line(state)[:moves]:
        position, _ = rules.play(position, move, autoplay=True)
    return write_layout(
        Position(position.columns[::-1], position.cells[::-1], position.foundations)
    )


def refusal(client, path="positions/", **body):
    return client.request("POST", path, body).json()


def is_ranked(client, state):
    return client.get(f"games/{state['id']}/")["ranked"]


@pytest.mark.parametrize(("layout", "cells"), [("#617", 4), (ENDGAME, 2), (ENDGAME, 4)])
def test_the_line_wins_and_nothing_enters_the_catalogue(device, layout, cells):
    visitor, deals = device(), Deal.objects.count()
    answer = visitor.post("positions/", layout=layout, cells=cells)
    assert (answer["verdict"], len(answer["position"]["cells"])) == ("winnable", cells)
    moves = f"{cells} cells\n{answer['moves']}"
    assert visitor.post("replays/", layout=answer["layout"], moves=moves)["status"] == "won"
    assert Deal.objects.count() == deals


def test_a_searched_line_says_that_it_is_proved(owner):
    answer = owner.post("positions/", layout=write_layout(arrange("JS QS KS")))
    assert (answer["proved"], len(answer["moves"].split())) == (True, 2)
    assert (
        answer["text"] == "Yes. It can be won in 2 moves, and it is proved that no win is shorter."
    )


def test_a_title_names_the_cells_and_a_lost_position_has_no_moves(owner):
    answer = owner.post("positions/", layout=f"Game 1, 1 cell\n{write_layout(deal(1))}")
    assert (answer["verdict"], answer["moves"], answer["deal"]) == ("unwinnable", "", None)
    assert owner.post("positions/", layout=write_layout(arrange()))["text"].endswith("already won.")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"layout": ""}, "no layout here"),
        ({"layout": "0"}, "no deal 0"),
        ({"layout": "six"}, "not a deal number"),
        ({"layout": ENDGAME.replace("JH", "KS")}, "Repeated: KS. Missing: JH."),
        ({"layout": write_layout(arrange(cells="KS KD")), "cells": 1}, "more free cells"),
        ({"layout": ENDGAME * 100}, "at most 5,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(owner, body, cause):
    assert cause in refusal(owner, **body)["message"]


def test_a_layout_is_played_restarted_exported_and_linked_to(owner):
    first = owner.new_game(layout=ENDGAME, cells=2)
    assert (first["cells"], first["ranked"]) == (["KD", None], False)
    again = owner.new_game(replaces=first["id"])
    socket = owner.sit(again)
    for _ in range(2):
        assert socket.do("hint")["advice"]["verdict"] == "winnable"
    win(socket)
    assert owner.get(f"games/{again['id']}/analysis/")["opening"]["verdict"] == "winnable"
    exported = owner.request("GET", f"games/{again['id']}/export/").text
    replay = owner.post("replays/", moves=exported)
    assert (replay["status"], replay["opening"]["cells"]) == ("won", ["KD", None])
    link = owner.request("GET", f"/deal/{again['deal']}/?cells=2").headers["Location"]
    assert link.startswith("/solve/?layout=")


@pytest.mark.parametrize("route", ROUTES)
def test_a_position_from_a_ranked_game_makes_it_practice(owner, route):
    state = owner.new_game(difficulty="easy")
    owner.post(route, **ROUTES[route](ENDGAME))
    assert is_ranked(owner, state)
    owner.post(route, **ROUTES[route](disguised(state)))
    assert not is_ranked(owner, state)


def test_so_does_the_end_of_its_line(owner):
    socket = owner.sit(owner.new_game(difficulty="easy"))
    state = play(socket, winning_line(socket.state)[:-2])
    assert owner.post("positions/", layout=disguised(state, 0))["unranked"]
    socket.wait_for(ranked=False)


def test_so_does_asking_while_it_stands_replaced(owner):
    state = owner.new_game(difficulty="easy")
    owner.new_game(difficulty="easy", replaces=state["id"])
    assert refusal(owner, layout=disguised(state), spare="ranking")["code"] == "at_stake"
    owner.post("positions/", layout=disguised(state))
    assert not owner.post("positions/", layout=disguised(state), spare="ranking")["unranked"]
    assert not owner.post(f"games/{state['id']}/take-back/")["ranked"]


def test_a_streak_is_spared_until_the_player_agrees(owner):
    ranked_win(owner)
    socket = owner.sit(owner.new_game(difficulty="easy"))
    state = socket.do("move", **any_move(socket.state))
    layout = disguised(state, 0)
    assert "ends your streak" in refusal(owner, layout=layout, spare="streak")["message"]
    assert refusal(owner, "replays/", layout=layout, moves="")["code"] == "not_allowed"
    assert is_ranked(owner, state)
    assert owner.post("positions/", layout=layout)["unranked"]
    assert owner.get(f"games/{state['id']}/streak/")["streak"] == 0


def test_a_game_without_help_is_refused_on_every_route(owner, player):
    state = game_at(player, deal(7), deal_id=7, layout="", contest="challenge:x")
    layout = disguised(owner.get(f"games/{state['id']}/"))
    for route, body in ROUTES.items():
        assert "without help" in refusal(owner, route, **body(layout))["message"]


def test_a_puzzle_is_refused_but_not_the_start_of_its_deal(owner):
    state = owner.new_game(puzzle=1)
    assert refusal(owner, layout=disguised(state, 0))["code"] == "not_allowed"
    assert owner.post("positions/", layout=state["deal"])["verdict"] == "winnable"


def test_the_daily_deal_is_sealed_to_all_but_those_who_have_it(owner, stranger, device):
    state = owner.post("daily/")
    layout = disguised(state)
    for route, body in ROUTES.items():
        assert refusal(stranger, route, **body(layout))["code"] == "forbidden"
    assert refusal(device(), layout=tries.todays_deal().deal_id)["code"] == "forbidden"
    assert stranger.post("daily/")["ranked"]
    assert refusal(owner, layout=layout, spare="streak")["code"] == "at_stake"
    assert owner.post("positions/", layout=layout)["deal"] is None
    assert not is_ranked(owner, state)


def test_asking_about_a_deals_start_is_a_study_of_it(owner, player):
    owner.post("positions/", layout="617")
    owner.post("positions/", layout=write_layout(deal(618)), cells=3)
    assert {study.deal_number for study in player.studies.all()} == {617, 618}


def test_a_layouts_game_gives_no_help_once_a_ranked_game_has_its_cards(owner, stranger, player):
    state = owner.new_game(difficulty="easy")
    twin = stranger.new_game(layout=disguised(state))
    key = stranger.share(twin["id"])
    assert owner.request("GET", f"games/{twin['id']}/?key={key}").json()["code"] == "at_stake"
    # As when a guest signs in.
    GameRecord.objects.filter(pk=twin["id"]).update(player=player)
    assert refusal(owner, f"games/{twin['id']}/outlook/")["code"] == "at_stake"
    assert owner.send(twin, "hint")["code"] == "at_stake"
    assert is_ranked(owner, state)


def test_nor_does_it_go_on_with_a_line_that_it_had_found(owner, stranger, player):
    twin = stranger.new_game(layout=disguised(owner.new_game(difficulty="easy")))
    hinted = stranger.send(twin, "hint")["game"]
    GameRecord.objects.filter(pk=twin["id"]).update(player=player)
    assert owner.send(hinted, "hint")["code"] == "at_stake"
    assert owner.sit(hinted).send("hint")["code"] == "at_stake"


def test_a_visitor_cannot_watch_a_layout_from_the_daily_deal(owner, device):
    twin = owner.new_game(layout=disguised(owner.post("daily/")))
    with pytest.raises(InvalidStatus):
        device().socket(f"/ws/watch/{owner.share(twin['id'])}/")


@pytest.mark.parametrize("route", ["positions/", "replays/"])
def test_a_second_look_at_a_deal_keeps_its_win_off_the_map(owner, route):
    owner.post("positions/", layout=1)
    state = owner.new_game(deal=1)
    owner.post(route, **ROUTES[route](disguised(state)))
    win(owner.sit(state))
    assert owner.get("me/deals/")["won"] == 0


def test_a_layout_is_not_counted_as_a_whole_game_on_a_deal(owner):
    first = owner.new_game(layout=ENDGAME, cells=2)
    again = owner.new_game(replaces=first["id"])
    win(owner.sit(again))
    assert not any(level["played"] for level in owner.get("me/statistics/").values())
    assert first["midway"]
    assert again["midway"]


def test_a_layout_is_named_in_its_readers_language(owner):
    state = owner.new_game(layout=ENDGAME, cells=2)
    win(owner.sit(state))
    german = {"Accept-Language": "de"}
    game, replay, history = (
        owner.request("GET", path, headers=german).json()
        for path in (f"games/{state['id']}/", f"games/{state['id']}/replay/", "me/games/")
    )
    assert game["deal_name"] == replay["deal_name"] == history["results"][0]["title"]
    assert game["deal_name"] != state["deal_name"] == "Pasted layout"


def test_the_guard_reads_no_log_where_the_cards_are_proof(owner, player, monkeypatch):
    state = owner.new_game(deal=1)
    for _ in range(3):
        state = owner.new_game(replaces=state["id"])
    read = []
    monkeypatch.setattr(log, "read_events", lambda game_id: read.append(game_id) or [])
    guard.before_help(player, deal(1))
    assert not read
