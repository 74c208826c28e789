import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.deals.models import Deal
from games.engine.shared.limits import MOST_REPORTED_COMMANDS
from games.engine.shared.move import Move
from games.play.live.next_action import LONGEST_GAME
from games.players.models import ApiToken
from tests.harness.games import age, write_long_game
from tests.harness.lines import any_move, winning_line
from tests.harness.offline import begun_offline, report
from tests.harness.waiting import eventually

PARKS = [Move("6S", "a"), Move("9C", "b")]


def send(client, *reports, **body):
    return client.post("offline/games/", games=reports, **body)


def line_of(client, fork):
    """A fork is paused, so its line comes only once it is opened."""
    assert fork["line"] is None
    return client.socket(f"/ws/games/{fork['state']['id']}/?since=0").receive()["line"]["steps"]


def test_a_game_begun_offline_is_replayed_and_listed_once_however_often_it_is_sent(owner, stranger):
    line = winning_line(stranger.new_game(deal=1))
    game = begun_offline(line, deal=1)
    with ThreadPoolExecutor() as pool:
        receipts = list(pool.map(lambda _: send(owner, game)[0], range(3)))
    for state in (receipt["game"]["state"] for receipt in receipts):
        assert (state["status"], state["moves"]) == ("won", len(line))
        assert state["practice"] == "It was dealt offline."
        assert abs(state["elapsed_ms"] - 1000 * len(line)) <= 1000
    assert [game["status"] for game in owner.get("me/games/")["results"]] == ["won"]


def test_waiting_moves_reach_the_other_devices_and_an_illegal_one_is_named(owner):
    other = owner.sit(owner.new_game())
    (receipt,) = send(owner, report(other.state, [PARKS[0], Move("JD", "c"), PARKS[1]]))
    assert "covered" in receipt["message"]
    assert receipt["game"]["line"]["steps"] == ["6Sa", "9Cb"]
    assert other.wait_for(moves=2)["cells"][:2] == ["6S", "9C"]


def test_a_command_that_the_socket_had_delivered_is_not_applied_again(owner):
    socket = owner.sit(owner.new_game())
    made = report(socket.state, [*PARKS, {"type": "undo"}, {"type": "undo"}])
    for place, each in enumerate(made["waiting"][:3]):
        socket.ask(each["command"] | {"version": place})
    (receipt,) = send(owner, made)
    assert (receipt["game"]["state"]["version"], receipt["fork"]) == (4, None)


def test_moves_that_no_longer_fit_become_a_practice_game_and_the_servers_line_stands(owner):
    socket = owner.sit(owner.new_game(difficulty="easy"))
    cut_off = socket.do("move", **any_move(socket.state))
    line = winning_line(cut_off)[:3]
    socket.do("undo")
    made = report(cut_off, line)
    part = made | {"waiting": made["waiting"][:2]}
    receipt = [send(owner, each)[0] for each in (part, made, made)][-1]
    standing, fork = receipt["game"]["state"], receipt["fork"]["state"]
    assert (standing["moves"], standing["ranked"]) == (0, True)
    assert (fork["moves"], fork["ranked"]) == (4, False)
    assert "My games" in receipt["message"]
    assert {game["id"] for game in owner.get("me/games/")["results"]} == {
        fork["id"],
        standing["id"],
    }
    assert owner.get("me/statistics/")["easy"]["played"] == 0
    assert owner.request("POST", f"games/{fork['id']}/take-back/").status_code == 409


def test_a_fork_that_wins_makes_its_game_practice(owner):
    socket = owner.sit(cut_off := owner.new_game(difficulty="easy"))
    socket.do("move", **any_move(cut_off))
    send(owner, report(cut_off, winning_line(cut_off)))
    assert not socket.wait_for(ranked=False)["ranked"]


def test_a_restart_taken_back_offline_leaves_the_game_ranked(owner):
    first = age(owner.new_game(difficulty="easy"), 10)
    restart = begun_offline([{"type": "abandon", "successor": first["id"]}], restarts=first["id"])
    slip = [{"type": "abandon", "successor": restart["id"]}, {"type": "reopen"}]
    back, discarded = send(owner, report(first, slip, attended=True), restart)
    assert (back["game"]["state"]["status"], discarded["game"]["state"]["deal"]) == (
        "playing",
        first["deal"],
    )
    assert owner.get(f"games/{first['id']}/")["ranked"]


def test_one_players_moves_are_never_taken_as_anothers(owner, player, stranger, device):
    game = begun_offline(PARKS, deal=1)
    for other in (stranger, device()):
        body = {"account": player.pk, "games": [game]}
        assert other.request("POST", "offline/games/", body).status_code == 403
    send(owner, game, account=player.pk)
    assert send(stranger, game)[0]["game"] is None


def test_an_empty_report_does_not_show_a_paused_games_cards(owner):
    paused = owner.send(owner.new_game(difficulty="easy"), "pause")["game"]
    assert send(owner, report(paused, []))[0]["game"]["line"] is None


def test_a_request_past_the_bounds_is_refused_whole(owner, player):
    game = begun_offline([{"type": "undo"}] * (MOST_REPORTED_COMMANDS + 1), deal=1)
    response = owner.request("POST", "offline/games/", {"games": [game]})
    assert (response.status_code, "1,500" in response.json()["message"]) == (400, True)
    assert not player.games.exists()


@pytest.mark.parametrize("shown_ms", [60_000, None])
def test_a_socket_brings_the_line_and_what_was_missed(owner, shown_ms):
    with owner.sit(owner.new_game()) as socket:
        for move in PARKS:
            socket.do("move", **move._asdict())
        socket.do("undo")
    eventually(lambda: owner.get(f"games/{socket.state['id']}/")["away"])
    query = f"?since=1&elapsed_ms={shown_ms}" if shown_ms else "?since=1"
    first = owner.socket(f"/ws/games/{socket.state['id']}/{query}").receive()
    assert (first["line"]["steps"], len(first["applied"])) == (["6Sa", "9Cb"], 2)
    assert first["game"]["last"]["type"] == ("reconnected" if shown_ms else "returned")
    assert (first["game"]["status"], first["game"]["elapsed_ms"] < 30_000) == ("playing", True)


def test_hands_for_offline_are_winnable_and_out_of_rotation(device):
    hands = device().get("offline/hands/")
    for level in ("easy", "normal", "hard"):
        deals = Deal.objects.filter(pk__in=hands[level], level=level, verdict="winnable")
        assert deals.filter(status="reserve").count() == len(hands[level]) >= 50


def test_a_discarded_restart_is_not_revived_to_help_a_ranked_game(owner):
    first = owner.new_game(difficulty="easy")
    restart = owner.new_game(replaces=first["id"])
    back = owner.post(f"games/{first['id']}/take-back/")
    send(owner, report(owner.get(f"games/{restart['id']}/"), [{"type": "reopen"}]))
    assert not owner.get(f"games/{back['id']}/")["ranked"]


def test_a_fork_of_the_daily_deal_keeps_its_secret_and_the_try_its_rank(owner, player):
    cut_off = owner.post("daily/")
    owner.send(cut_off, "move", **any_move(cut_off))
    (receipt,) = send(owner, report(cut_off, [{"type": "move", **any_move(cut_off)}]))
    assert (receipt["fork"]["state"]["deal"], receipt["game"]["state"]["ranked"]) == (None, True)
    assert [game["deal"] for game in owner.get("me/games/")["results"]] == [None, None]
    fork = player.games.get(opened_as="fork").pk
    for path in ("", "replay/", "export/", "review/", "analysis/"):
        assert owner.request("GET", f"games/{fork}/{path}").status_code == 403


def test_a_fork_is_marked_and_open_and_playing_it_makes_its_original_practice(owner):
    cut_off = owner.new_game(difficulty="easy")
    owner.send(cut_off, "move", **any_move(cut_off))
    (receipt,) = send(owner, report(cut_off, winning_line(cut_off)[:2]))
    fork = receipt["fork"]["state"]
    listed = {game["id"]: game for game in owner.get("me/games/")["results"]}
    assert [listed[fork["id"]][field] for field in ("fork", "status")] == [True, "paused"]
    assert "played offline" in owner.request("GET", "/games/").text
    assert owner.get("games/current/")["id"] == cut_off["id"]
    assert owner.get(f"games/{cut_off['id']}/")["ranked"]
    with owner.sit(fork) as socket:
        assert socket.do("move", **any_move(socket.state))["moves"] == 3
    assert not owner.get(f"games/{cut_off['id']}/")["ranked"]


def test_a_fork_keeps_its_line_through_undo_and_changes_of_autoplay(owner):
    socket = owner.sit(owner.new_game(deal=1, autoplay=False))
    for card, to in [("3D", "a"), ("2C", "b"), ("AC", "h")]:
        socket.do("move", card=card, to=to)
    socket.do("autoplay", on=True)
    socket.do("move", card="6S", to="c")
    cut_off = socket.do("undo")
    socket.do("undo")
    (receipt,) = send(owner, report(cut_off, [{"type": "redo"}]))
    assert line_of(owner, receipt["fork"]) == ["3Da", "2Cb", "ACh", "6ScAS2C"]
    assert [receipt["fork"]["state"][field] for field in ("moves", "autoplay")] == [4, True]


@pytest.mark.parametrize("has_earlier_copy", [True, False])
def test_moves_in_a_game_lost_to_a_backup_are_kept_with_its_line(owner, has_earlier_copy):
    state = owner.new_game(deal=1) | {"version": 5}
    if not has_earlier_copy:
        state["id"] = "neverHeardOf"
    copy = {"opening": {"age_ms": 9000, "deal": 1}, "steps": ["6Sa"], "moves": 1, "autoplay": True}
    (receipt,) = send(owner, report(state, PARKS[1:], copy=copy))
    assert line_of(owner, receipt["fork"]) == ["6Sa", "9Cb"]
    assert "no longer had that game" in receipt["message"]


def test_a_game_is_not_reopened_once_a_later_hand_has_been_played(owner):
    first = owner.new_game(difficulty="easy")
    owner.send(first, "move", **any_move(first))
    second = owner.new_game(difficulty="easy", replaces=first["id"])
    third = owner.new_game(difficulty="easy", replaces=second["id"])
    owner.send(third, "move", **any_move(third))
    (receipt,) = send(owner, report(owner.get(f"games/{first['id']}/"), [{"type": "reopen"}]))
    assert receipt["game"]["state"]["status"] == "abandoned"
    assert "has been played" in receipt["message"]


def test_a_game_is_taken_back_through_any_number_of_unplayed_hands(owner):
    first = newest = owner.new_game(difficulty="easy")
    for _ in range(22):
        newest = owner.new_game(difficulty="easy", replaces=newest["id"])
    assert owner.post(f"games/{first['id']}/take-back/")["status"] == "playing"
    assert owner.get(f"games/{newest['id']}/")["replaced_by"] == first["id"]


def test_a_win_after_take_back_in_one_report_is_listed(owner, player):
    first = age(owner.new_game(difficulty="easy"), 60)
    owner.new_game(difficulty="easy", replaces=first["id"])
    replaced = owner.get(f"games/{first['id']}/")
    send(owner, report(replaced, [{"type": "reopen"}, *winning_line(first)]))
    assert player.results.get().standing == "listed"


def test_moves_past_the_longest_game_are_not_dropped_in_silence(owner, player):
    state = write_long_game(player, LONGEST_GAME - 10) | {"elapsed_ms": 0}
    (receipt,) = send(owner, report(state, [Move("6S", "ab"[n % 2]) for n in range(30)]))
    assert "left out" in receipt["message"]
    assert "20,000" in receipt["message"]


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_hand_whose_answer_was_lost_gives_way_to_the_devices_own(owner, is_overtaken):
    first, own = owner.new_game(difficulty="easy"), begun_offline(PARKS, deal=1)
    abandon = {"id": own["id"], "type": "abandon", "successor": own["id"]}
    requests = [
        lambda: owner.new_game(difficulty="easy", replaces=first["id"], stand_in=own["id"]),
        lambda: send(owner, report(first, [abandon]), own),
    ]
    for request in reversed(requests) if is_overtaken else requests:
        request()
    assert [game["id"] for game in owner.get("me/games/")["results"]] == [own["id"]]


def test_a_command_is_never_timed_under_its_devices_clock_nor_over_the_games_age(owner):
    with owner.sit(owner.new_game(difficulty="easy")) as socket:
        socket.do("pause")
        time.sleep(1.2)
        socket.do("resume")
        state = socket.do("pause", elapsed_ms=3_600_000)
    assert 1200 <= state["elapsed_ms"] < 30_000


def test_a_socket_in_order_has_no_command_overtake_a_refused_one(owner):
    socket = owner.sit(owner.new_game(), "?in_order=true")
    refused = socket.send("redo")
    reply = socket.send("move", after=[refused["reply_to"]], **PARKS[0]._asdict())
    assert (refused["code"], reply["code"]) == ("nothing_to_redo", "stale")


def test_a_device_is_told_whether_its_account_is_signed_out_or_deleted(player, device):
    def code():
        body = {"account": player_id, "games": []}
        return device().request("POST", "offline/games/", body).json()["code"]

    player_id = player.pk
    assert code() == "forbidden"
    player.delete()
    assert code() == "account_deleted"


def test_a_token_that_reopens_a_game_makes_it_practice(owner, player, device):
    first = age(owner.new_game(difficulty="easy"), 60)
    owner.new_game(difficulty="easy", replaces=first["id"])
    script = device(token=ApiToken.issue(player, "script"))
    (receipt,) = send(script, report(first, [{"type": "reopen"}, *winning_line(first)]))
    assert [receipt["game"]["state"][field] for field in ("status", "ranked")] == ["won", False]


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_moves_made_in_time_undo_an_expiry_only_until_the_next_hand(owner, has_moved_on):
    first = age(owner.new_game(difficulty="easy", time_limit=True), 700)
    assert owner.get(f"games/{first['id']}/")["status"] == "lost"
    if has_moved_on:
        owner.send(later := owner.new_game(difficulty="easy"), "move", **any_move(later))
    (receipt,) = send(owner, report(first, winning_line(first)))
    state = receipt["game"]["state"]
    expected = ("lost", True, True) if has_moved_on else ("won", False, False)
    assert (state["status"], state["ranked"], bool(receipt["fork"])) == expected


def test_a_successor_that_never_arrives_does_not_keep_take_back_open(owner):
    first = owner.new_game(difficulty="easy")
    send(owner, report(first, [{"type": "abandon", "successor": "nosuchgame12"}]))
    owner.send(later := owner.new_game(difficulty="easy"), "move", **any_move(later))
    assert owner.request("POST", f"games/{first['id']}/take-back/").json()["code"] == "too_late"
