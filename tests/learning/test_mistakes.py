import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.shared.move import Move
from games.learning.mistakes.collection import RECENT_GAMES, adopt
from games.learning.models import CheckedGame, Mistake
from games.play.models import GameRecord
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.lines import play, position_of, win, winning_line
from tests.harness.mistakes import lose_deal_one
from tests.harness.positions import ONE_MOVE_FROM_STUCK
from tests.harness.waiting import eventually
from tests.learning.test_analysis import wander
from tests.learning.test_positions import ENDGAME

LIST, COLLECT = "me/mistakes/", "me/mistakes/collect/"


def make_mistake(client):
    lose_deal_one(client)
    return client.post(COLLECT)["due"][0]


def try_move(client, mistake, card, to):
    return client.post(f"{LIST}{mistake}/tries/", card=card, to=to)


def solve(client, mistake):
    return try_move(client, mistake, *client.get(f"{LIST}{mistake}/")["analysed"]["advice"]["move"])


def status_of(client, method, path, body=None):
    return client.request(method, path, body).status_code


def test_a_mistake_is_dealt_until_it_is_got_right(owner, player, device):
    assert owner.get(LIST) == {"due": [], "solved": 0, "games": 0, "games_left": 0}
    game = lose_deal_one(owner)
    assert owner.get(LIST) == {"due": [], "solved": 0, "games": 1, "games_left": 1}
    found = owner.post(COLLECT)
    first = found["due"][0]
    dealt = owner.get(f"{LIST}{first}/")
    assert (dealt["game"], dealt["number"], dealt["played"]) == (game["id"], 4, ["6S", "d"])
    assert position_of(dealt["cards"]) == ONE_MOVE_FROM_STUCK

    wrong = try_move(owner, first, "6S", "d")
    assert (wrong["good"], wrong["drawback"]) == (
        False,
        "It is the move that was played in the game.",
    )
    assert try_move(owner, first, "6H", "d")["drawback"]
    refused = owner.request("POST", f"{LIST}{first}/tries/", {"card": "6S", "to": "h"})
    assert refused.json()["code"] == "illegal_move"
    assert owner.get(LIST) == found

    assert solve(owner, first)["good"]
    assert solve(owner, first)["good"]
    assert device(player).get(LIST) == found | {"due": found["due"][1:], "solved": 1}


def test_the_same_mistake_in_two_games_is_dealt_once(owner):
    lose_deal_one(owner)
    due = owner.post(COLLECT)["due"]
    with owner.sit(owner.new_game(deal=1, autoplay=False)) as socket:
        play(socket, [Move("2H", "d"), Move("9C", "c"), Move("6C", "b"), Move("6S", "a")])
        socket.do("resign")
    assert owner.post(COLLECT) == {"due": due, "solved": 0, "games": 2, "games_left": 0}


def test_a_mistake_of_both_a_guest_and_their_account_is_kept_once(owner, player, device):
    make_mistake(owner)
    due = owner.get(LIST)["due"]
    make_mistake(device(other := make_player()))
    adopt(other, player)
    assert owner.get(LIST)["due"] == due


def test_the_worst_come_first_and_a_skipped_one_last(owner):
    lose_deal_one(owner)
    wander(owner.sit(owner.new_game(deal=25904)), seed=3)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(owner.post, [COLLECT] * 2))
    due = owner.post(COLLECT)["due"]
    dealt = [owner.get(f"{LIST}{each}/") for each in due]
    assert len({(each["game"], each["number"]) for each in dealt}) == len(due) > 1
    lost, *wasted = [each["analysed"] for each in dealt]
    assert lost["mark"] == "lost"
    assert wasted == sorted(wasted, key=lambda move: -move["cost"])
    assert owner.post(f"{LIST}{due[0]}/skip/")["due"] == [*due[1:], due[0]]


def test_only_recent_games_are_searched_but_a_mistake_outlasts_them(owner, player):
    mistake = make_mistake(owner)
    for number in range(RECENT_GAMES + 2):
        player.games.create(deal_id=number + 2, moves=1, status="lost", ended_at=timezone.now())
    found = owner.get(LIST)
    assert (found["games"], found["games_left"]) == (RECENT_GAMES, RECENT_GAMES)
    assert mistake in found["due"]


def test_a_game_on_a_pasted_layout_is_not_searched(owner):
    win(owner.sit(owner.post("games/", layout=ENDGAME)))
    assert owner.get(LIST)["games"] == 0


@pytest.mark.parametrize("reason", ["sealed", "unfinished", "unfinished restart"])
def test_a_deal_that_is_secret_or_being_played_is_withheld(owner, player, reason):
    mistake = make_mistake(owner)
    lose_deal_one(owner)
    if reason == "sealed":
        player.games.update(sealed_until=timezone.now() + timedelta(hours=1))
    else:
        player.games.create(deal_id=1, opened_as="seen" if "restart" in reason else "")
    assert owner.post(COLLECT) == {"due": [], "solved": 0, "games": 0, "games_left": 0}
    assert status_of(owner, "GET", f"{LIST}{mistake}/") == 404
    assert status_of(owner, "POST", f"{LIST}{mistake}/tries/", {"card": "6S", "to": "d"}) == 404
    player.games.filter(ended_at=None).delete()
    player.games.update(sealed_until=timezone.now())
    assert mistake in owner.get(LIST)["due"]


def test_a_hand_that_can_be_taken_back_stays_ranked(owner):
    def move_in(state):
        with owner.sit(state) as socket:
            play(socket, winning_line(state)[:1])

    move_in(first := owner.new_game(difficulty="easy"))
    owner.new_game(difficulty="easy", replaces=first["id"])
    assert owner.post(COLLECT)["games_left"] == 0
    owner.post(f"games/{first['id']}/take-back/")
    assert GameRecord.objects.get(pk=first["id"]).practice == ""
    move_in(owner.new_game(difficulty="easy", replaces=first["id"]))
    assert owner.get(LIST)["games_left"] == 1


def test_a_move_that_the_analysis_no_longer_blames_is_dropped(owner, player):
    game = lose_deal_one(owner)
    stale = player.mistakes.create(game_id=game["id"], number=9, cost=2).pk
    assert status_of(owner, "GET", f"{LIST}{stale}/") == 404
    assert stale not in owner.get(LIST)["due"]
    assert status_of(owner, "GET", f"{LIST}{10**30}/") == 404


def test_mistakes_pass_to_the_account_are_downloaded_and_go_with_it(device):
    member, guest = make_member(), device()
    mistake = make_mistake(guest)
    solve(guest, mistake)
    game = Mistake.objects.get(pk=mistake).game_id
    guest.submit("/accounts/login/", login=member.username, password=PASSWORD)
    owner = device(member)
    assert owner.get(LIST)["solved"] == 1
    data = json.loads(owner.request("GET", "/accounts/download/").text)
    assert [(row["game"], row["number"]) for row in data["mistakes"] if row["solved_at"]] == [
        (game, 4)
    ]
    assert data["games_searched_for_mistakes"] == [game]
    owner.submit("/accounts/delete/", password=PASSWORD)
    eventually(lambda: not Mistake.objects.filter(game=game).exists())
    assert not CheckedGame.objects.filter(game=game).exists()
