"""Whether a game is ranked, which game is current, and the rules that a game records."""

import pytest

from games.engine.shared.rules import playing
from games.play.access import can_be_sent
from games.play.models import GameRecord
from games.play.replays import read_history
from tests.harness.games import age, arrange, game_at, ranked_win
from tests.harness.lines import any_move, win, winning_line
from tests.harness.offline import begun_offline

PASSWORD = "eight of spades"


@pytest.fixture
def account(player):
    player.set_password(PASSWORD)
    player.save()
    return player


def move(client, state):
    return client.send(state, "move", **any_move(state))["game"]


def sign_in(client, account):
    client.submit("/accounts/login/", login=account.username, password=PASSWORD)


def test_an_open_table_is_told_when_a_guest_who_saw_its_deal_signs_in(device, account):
    here, guest = device(account), device()
    socket = here.sit(here.new_game(difficulty="easy"))
    move(guest, guest.new_game(deal=socket.state["deal"]))
    sign_in(guest, account)
    assert socket.wait_for(ranked=False)["last"] == {"type": "unranked", "reason": "studied"}
    record = GameRecord.objects.get(pk=socket.state["id"])
    assert (record.opened_as, record.practice) == ("", "studied")


def test_an_untouched_hand_gives_way_to_the_game_in_progress(device, account):
    here, visitor = device(account), device()
    playing = move(here, here.new_game(difficulty="hard"))
    glanced = visitor.new_game(difficulty="easy")
    sign_in(visitor, account)
    assert visitor.get("games/current/")["id"] == playing["id"]
    assert visitor.get(f"games/{glanced['id']}/")["replaced_by"] == playing["id"]


def test_the_current_game_and_the_history_follow_every_move(owner):
    first = owner.send(owner.new_game(deal=1), "move", card="6S")["game"]
    move(owner, owner.new_game(deal=2))
    for card in ("9C", "2H", "6C"):
        first = owner.send(first, "move", card=card)["game"]
    assert owner.get("games/current/")["id"] == first["id"]
    assert [game["moves"] for game in owner.get("me/games/")["results"]] == [1, 4]


def test_slips_taken_back_leave_a_game_ranked(owner):
    game = move(owner, owner.new_game(difficulty="easy"))["id"]
    for slip in ({}, {"difficulty": "hard"}):
        owner.new_game(replaces=game, **slip)
        assert owner.post(f"games/{game}/take-back/")["ranked"]


def test_a_game_is_taken_back_through_idle_input_and_further_slips_as_it_was(owner):
    game = owner.send(move(owner, owner.new_game(difficulty="easy")), "pause")["game"]
    slip = owner.new_game(difficulty="hard", replaces=game["id"])
    owner.send(slip, "pause")
    newest = owner.new_game(difficulty="easy", replaces=slip["id"])
    for _ in range(2):
        back = owner.post(f"games/{game['id']}/take-back/")
        assert (back["status"], back["moves"], back["ranked"]) == ("paused", 1, True)
    assert owner.get(f"games/{newest['id']}/")["replaced_by"] == game["id"]


def test_a_new_autoplay_does_not_rewrite_a_stored_game(owner, player, monkeypatch):
    state = game_at(player, arrange("3H 2H AH 9C", "KD", rest_in=2))
    assert owner.send(state, "move", card="9C")["game"]["sent_home"] == ["AH", "2H"]
    monkeypatch.setitem(playing.AUTOPLAY_BY_VERSION, 2, lambda card, foundations: True)
    record = GameRecord.objects.get(pk=state["id"])
    assert read_history(record)[-1].step.sent_home == ("AH", "2H")
    record.rules_version = 2
    assert read_history(record)[-1].step.sent_home == ("AH", "2H", "3H")


def test_a_game_has_the_cells_that_it_recorded(owner, player):
    record = GameRecord.objects.create(player=player, deal_id=1, cells=2)
    socket = owner.sit({"id": record.pk})
    assert (socket.state["legal"]["6S"], socket.state["capacity"]) == (["a", "b"], 3)
    assert "does not have" in socket.send("move", card="6S", to="c")["message"]
    assert socket.do("pause")["cells"] == [None, None]
    assert owner.new_game(replaces=record.pk)["cells"] == [None, None]


def test_a_hand_set_aside_at_sign_in_costs_no_streak(device, account):
    here, visitor = device(account), device()
    ranked_win(here, seconds=300)
    age(visitor.new_game(difficulty="easy"), 100)
    move(here, here.new_game(difficulty="hard"))
    sign_in(visitor, account)
    assert visitor.get("me/statistics/")["easy"]["streak"] == 1


def test_a_restart_made_twice_through_a_lost_answer_is_one_hand(owner):
    first = move(owner, age(owner.new_game(difficulty="easy"), 300))
    line = winning_line(owner.new_game(replaces=first["id"]))
    owner.post("offline/games/", games=[begun_offline(line, restarts=first["id"])])
    assert owner.get("me/statistics/")["easy"]["streak"] == 1


def test_analysing_another_game_of_the_deal_is_help_for_its_restart(owner):
    first = move(owner, age(owner.new_game(difficulty="easy"), 300))
    restart = age(owner.new_game(replaces=first["id"]), 100)
    aside = owner.send(owner.new_game(deal=first["deal"]), "resign")["game"]
    analysed = owner.request("GET", f"games/{aside['id']}/analysis/").is_success
    win(owner.sit(restart))
    assert owner.get("me/statistics/")["easy"]["streak"] == (0 if analysed else 1)


def test_a_restart_of_todays_daily_deal_cannot_be_sent_to_a_friend(owner):
    tried = owner.send(owner.post("daily/"), "resign")["game"]
    won = win(owner.sit(owner.new_game(replaces=tried["id"])))
    assert not can_be_sent(GameRecord.objects.get(pk=won["id"]))
