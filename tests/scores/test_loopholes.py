"""Ways to a false place on a board. Those that use the clock are in tests/play/test_clock.py."""

import pytest

from games.engine.shared import rules
from games.players.models import ApiToken
from games.scores.models import Result
from tests.harness.client import command
from tests.harness.games import age, ranked_win, write_moves
from tests.harness.lines import any_move, play, position_of, win, winning_line


@pytest.fixture
def ranked(owner):
    return owner.sit(age(owner.new_game(difficulty="easy"), 60))


def standing(client, state):
    return client.get(f"games/{state['id']}/placing/")["standing"]


def test_a_hint_makes_the_game_practice_and_undo_does_not_mend_it(owner, ranked):
    ranked.do("move", **any_move(ranked.state))
    ranked.do("hint")
    ranked.do("undo")
    assert standing(owner, win(ranked)) == "practice"


def test_the_outlook_makes_the_game_practice(owner, ranked):
    owner.post(f"games/{ranked.state['id']}/outlook/")
    assert ranked.wait_for(ranked=False)["practice"] == "You had help with this deal."


def test_a_restarted_or_replayed_deal_is_practice(owner, ranked):
    restarted = owner.new_game(replaces=ranked.state["id"])
    assert standing(owner, win(owner.sit(age(restarted, 60)))) == "practice"
    assert not owner.new_game(deal=restarted["deal"])["ranked"]


def test_help_on_the_same_deal_in_another_game_counts(owner, ranked):
    owner.sit(owner.new_game(deal=ranked.state["deal"])).do("hint")
    ranked.wait_for(ranked=False)
    assert standing(owner, win(ranked)) == "practice"


def test_rehearsing_on_the_replay_table_counts(owner, ranked):
    ranked.do("pause")
    owner.post("replays/", deal=ranked.state["deal"], moves="1a")
    assert not ranked.wait_for(ranked=False)["ranked"]


@pytest.mark.parametrize("look", ["review", "outlook of the restart"])
def test_help_while_a_game_stands_replaced_counts(owner, ranked, look):
    game = ranked.state["id"]
    restarted = owner.new_game(replaces=game)
    if look == "review":
        owner.get(f"games/{game}/review/")
    else:
        owner.post(f"games/{restarted['id']}/outlook/")
    assert not owner.post(f"games/{game}/take-back/")["ranked"]


def test_one_move_by_token_makes_a_ranked_game_practice(device, player, ranked):
    script = device(token=ApiToken.issue(player, "bot"))
    assert script.send(ranked.state, "undo")["game"]["ranked"]
    moved = script.send(ranked.state, "move", **any_move(ranked.state))["game"]
    assert (moved["moves"], moved["ranked"]) == (1, False)


def test_a_win_counts_once(owner, player, ranked):
    *line, last = winning_line(ranked.state)
    winning = command(play(ranked, line), "move", **last._asdict())
    assert [ranked.ask(winning)["game"]["status"] for _ in range(2)] == ["won", "won"]
    assert [ranked.send(kind)["code"] for kind in ("undo", "finish")] == ["game_over"] * 2
    assert player.results.count() == owner.get("me/statistics/")["easy"]["won"] == 1


def test_an_inhuman_pace_is_held_and_the_player_is_told(owner):
    state = owner.new_game(difficulty="easy")
    *line, last = winning_line(state)
    # 1,800 more moves, between two cells, make the pace too fast for five minutes to come.
    position = position_of(state)
    for played, move in enumerate(line, 1):
        position = rules.play(position, move, autoplay=True)[0]
        if any(position.cells) and not all(position.cells):
            card = next(filter(None, position.cells))
            there, back = ("abcd"[position.cells.index(held)] for held in (None, card))
            line[played:played] = [(card, there), (card, back)] * 900
            break
    won = play(owner.sit(write_moves(state, line)), [last])
    placing = owner.get(f"games/{won['id']}/placing/")
    assert "held for an admin" in placing["text"]
    assert Result.objects.get(pk=won["id"]).standing == "held"
    assert owner.get("leaderboards/easy/")["me"] is None


def test_an_honest_twenty_second_win_is_listed(owner):
    assert standing(owner, ranked_win(owner, seconds=20)) == "listed"


def test_a_hard_hand_cannot_be_left_open_at_no_cost(owner):
    ranked_win(owner, seconds=300)
    left = age(owner.new_game(difficulty="easy"), 200)
    left = owner.send(left, "move", **any_move(left))["game"]
    assert owner.get("me/statistics/")["easy"]["streak"] == 1
    ranked_win(owner, seconds=100)
    socket = owner.sit(left)
    socket.do("undo")
    win(socket)
    easy = owner.get("me/statistics/")["easy"]
    assert easy.items() >= {"played": 3, "won": 2, "streak": 1}.items()
    assert (
        owner.get(f"games/{left['id']}/streak/")["text"]
        == "This hand counts as a loss, since you moved in a newer one."
    )
    assert "counts as a loss" in owner.request("GET", "/games/").text
