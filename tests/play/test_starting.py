import pytest

from games.deals.models import Deal
from games.play.models import Study
from tests.harness.lines import any_move


def take_back(client, state):
    return client.request("POST", f"games/{state['id']}/take-back/")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_each_level_deals_ranked_winnable_hands_from_its_rotation(owner, level):
    states = [owner.new_game(difficulty=level) for _ in range(5)]
    assert all(state["ranked"] and state["difficulty"] == level for state in states)
    deals = Deal.objects.filter(pk__in=[state["deal"] for state in states])
    assert [(deal.level, deal.status, deal.verdict) for deal in deals] == [
        (level, "rotation", "winnable")
    ] * 5


def test_a_deal_repeats_only_when_none_is_left_and_is_then_practice(owner, player):
    last, *others = Deal.objects.filter(level="hard", status="rotation").values_list(
        "pk", flat=True
    )
    Study.objects.bulk_create(Study(player=player, deal_number=number) for number in others)
    assert owner.new_game(difficulty="hard")["deal"] == last
    assert owner.new_game(difficulty="hard")["practice"] == "You had seen this deal before."


def test_any_number_can_be_played_and_a_lost_one_says_so(owner):
    assert owner.new_game(deal=2**31 - 1)["difficulty"] is None
    assert [owner.new_game(deal=number)["unwinnable"] for number in (11982, 146692, 617)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({}, "Give one of"),
        ({"deal": 1, "difficulty": "easy"}, "Give one of"),
        ({"deal": 0}, "no deal 0"),
        ({"deal": "one"}, "“one”"),
        ({"deal": 2**33}, "no deal 8589934592"),
        ({"difficulty": "brutal"}, "brutal"),
        ({"deal": 1, "timelimit": True}, "timelimit"),
    ],
)
def test_a_bad_wish_says_why(owner, player, wish, words):
    response = owner.request("POST", "games/", wish)
    assert response.status_code == 400
    assert words in response.json()["message"]
    assert not player.games.exists()


def test_restart_is_a_new_practice_game_that_other_devices_follow(owner):
    socket = owner.sit(first := owner.new_game(difficulty="easy", time_limit=True))
    socket.do("move", **any_move(first))
    again = owner.new_game(replaces=first["id"])
    assert (again["columns"], again["moves"], again["ranked"]) == (first["columns"], 0, False)
    assert again["time_limit_ms"] == 600_000
    assert socket.wait_for(status="abandoned")["replaced_by"] == again["id"]
    assert owner.get("games/current/")["id"] == again["id"]


def test_opening_a_link_ends_nothing(owner, player):
    state = owner.new_game(difficulty="easy")
    assert owner.request("GET", "/deal/11982/").status_code == 200
    owner.new_game(deal=11982)
    assert (
        owner.request("GET", f"/deal/{state['deal']}/").headers["Location"]
        == f"/games/{state['id']}/"
    )
    kept = owner.get(f"games/{state['id']}/")
    assert (kept["status"], kept["ranked"]) == ("playing", True)


def test_a_stranger_cannot_replace_a_game(owner, stranger):
    state = owner.new_game()
    assert (
        stranger.request("POST", "games/", {"deal": 1, "replaces": state["id"]}).status_code == 404
    )
    assert owner.get(f"games/{state['id']}/")["status"] == "playing"


@pytest.mark.parametrize("slip", [{"difficulty": "hard"}, {}], ids=["new hand", "restart"])
def test_a_slip_can_be_taken_back(owner, slip):
    first = owner.new_game(difficulty="easy")
    moved = owner.send(first, "move", **any_move(first))["game"]
    second = owner.new_game(replaces=first["id"], **slip)
    back = take_back(owner, first).json()
    assert (back["status"], back["ranked"], back["columns"]) == ("playing", True, moved["columns"])
    assert owner.get(f"games/{second['id']}/")["replaced_by"] == first["id"]
    assert owner.get("games/current/")["id"] == first["id"]


def test_there_is_no_taking_back_once_the_new_hand_is_played(owner):
    first = owner.new_game(difficulty="easy")
    second = owner.new_game(replaces=first["id"])
    owner.send(second, "move", **any_move(second))
    assert take_back(owner, first).json()["code"] == "too_late"


def test_a_game_replaced_twice_leaves_one_game_that_all_devices_reach(owner, player):
    first = owner.new_game(difficulty="easy")
    second, third = (owner.new_game(difficulty="hard", replaces=first["id"]) for _ in range(2))
    assert owner.get(f"games/{second['id']}/")["replaced_by"] == third["id"]
    assert player.games.get(ended_at=None).pk == third["id"]


def test_looking_at_a_discarded_restart_leaves_the_game_ranked(owner):
    first = owner.new_game(difficulty="easy")
    second = owner.new_game(replaces=first["id"])
    take_back(owner, first)
    owner.get(f"games/{second['id']}/replay/")
    assert owner.request("GET", f"games/{second['id']}/review/").json()["code"] == "not_allowed"
    assert owner.get(f"games/{first['id']}/")["ranked"]
