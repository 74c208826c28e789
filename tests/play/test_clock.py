import time

from django.db import transaction

from games.play.live import log, presence
from games.play.live.next_action import LONGEST_GAME
from games.play.models import GameRecord, Heartbeat, Presence
from games.runtime.messaging.pubsub import PROCESS
from games.runtime.slugs import random_slug
from games.runtime.timestamps import now_ms
from tests.harness.client import command
from tests.harness.games import age, write_moves
from tests.harness.lines import winning_line
from tests.harness.waiting import eventually


def fetch(client, state):
    return client.get(f"games/{state['id']}/")


def test_pause_hides_the_cards_stops_the_clock_and_refuses_moves(owner):
    socket = owner.sit(age(owner.new_game(), 5))
    paused = socket.do("pause")
    assert (paused["columns"], paused["legal"], paused["status"]) == ([[]] * 8, {}, "paused")
    assert socket.send("move", card="6S")["code"] == "paused"
    assert owner.send(paused, "move", card="6S")["code"] == "paused"
    time.sleep(0.05)
    assert fetch(owner, paused)["elapsed_ms"] == paused["elapsed_ms"] >= 5000
    assert socket.do("resume")["columns"][0][-1] == "6S"


def test_the_game_pauses_when_the_last_device_leaves_and_resumes_when_one_returns(owner):
    state = owner.new_game()
    first, second = owner.sit(state), owner.sit(state)
    first.close()
    assert second.do("move", card="6S")["version"] == 1
    second.close()
    eventually(lambda: fetch(owner, state)["status"] == "paused")
    assert owner.sit(state).state["status"] == "playing"


def test_hiding_the_table_pauses_it_without_making_a_command_stale(owner):
    socket = owner.sit(owner.new_game())
    seen = socket.state
    socket.write({"type": "ping", "visible": False})
    assert socket.wait_for(status="paused")["away"]
    socket.write({"type": "ping", "visible": True})
    assert socket.ask(command(seen, "move", card="6S"))["game"]["moves"] == 1


def test_a_hidden_device_does_not_keep_the_clock_running(owner):
    state = owner.new_game()
    hidden = owner.sit(state, "?hidden")
    owner.sit(state).close()
    assert hidden.wait_for(status="paused")["away"]


def test_the_players_own_pause_outlasts_leaving(owner):
    with owner.sit(owner.new_game()) as socket:
        socket.do("pause")
    assert owner.sit(socket.state).state["status"] == "paused"


def test_a_game_played_over_http_runs_until_paused(owner):
    state = fetch(owner, age(owner.new_game(), 3600))
    assert state["status"] == "playing"
    assert state["elapsed_ms"] >= 3_600_000


def crashed_an_hour_ago(state):
    Presence.objects.create(game_id=state["id"], process="dead", seen_at=now_ms() - 3_600_000)
    return state


def test_the_time_since_a_crash_is_not_charged(owner):
    state = crashed_an_hour_ago(age(owner.new_game(deal=1, time_limit=True), 3610))
    resumed = owner.sit(state).state
    assert resumed["status"] == "playing"
    assert 10_000 <= resumed["elapsed_ms"] < 20_000


def test_a_crashed_process_games_are_paused_though_nobody_asks(owner):
    state = crashed_an_hour_ago(age(owner.new_game(), 3610))
    eventually(lambda: GameRecord.objects.get(pk=state["id"]).status == "paused")
    eventually(lambda: not Presence.objects.filter(game=state["id"]).exists())
    assert fetch(owner, state)["elapsed_ms"] < 20_000


def test_the_server_ends_a_timed_game_at_zero(owner):
    socket = owner.sit(age(owner.new_game(difficulty="easy", time_limit=True), 599))
    lost = socket.wait_for(status="lost")
    assert lost["elapsed_ms"] == lost["time_limit_ms"] == 600_000


def test_a_timed_game_that_nobody_has_open_ends_too(owner):
    state = age(owner.new_game(deal=1, time_limit=True), 700)
    record = eventually(lambda: GameRecord.objects.filter(pk=state["id"], status="lost").first())
    assert record.elapsed_ms == 600_000


def test_there_is_no_win_after_time_ran_out(owner):
    state = owner.new_game(difficulty="easy", time_limit=True)
    *line, last = winning_line(state)
    socket = owner.sit(write_moves(age(state, 599.5), line))
    assert socket.wait_for(status="lost")["moves"] == len(line)
    assert socket.send("move", card=last.card, to=last.to)["code"] == "game_over"
    assert owner.get(f"games/{state['id']}/placing/")["standing"] == "none"


def test_a_browsers_game_whose_socket_never_shows_it_pauses_itself(owner):
    state = age(owner.new_game(deal=1, attended=True), 3610)
    Presence.objects.filter(game=state["id"]).update(seen_at=now_ms() - 3_610_000)
    hidden = owner.sit(state, "?hidden").state
    assert (hidden["status"], hidden["elapsed_ms"] < 1000) == ("paused", True)


def test_the_lease_of_an_expected_socket_ends_when_it_arrives(owner):
    state = owner.new_game(deal=1, attended=True)
    owner.sit(state).close()
    eventually(lambda: not Presence.objects.filter(game=state["id"]).exists())
    assert fetch(owner, state)["away"]


def test_a_game_ends_at_its_greatest_length_whatever_lengthens_it(owner):
    state = owner.new_game()
    actions = ['{"type":"left"}', '{"type":"returned"}']
    rows = [
        log.Row(state["id"], n + 1, now_ms(), actions[n % 2], "") for n in range(LONGEST_GAME - 2)
    ]
    for start in range(0, len(rows), 2000):
        log.append_rows(rows[start : start + 2000])
    socket = owner.sit(state)
    for visible in (False, True) * 3:
        socket.write({"type": "ping", "visible": visible})
    assert socket.wait_for(status="lost")["version"] == LONGEST_GAME + 1


def test_a_deleted_players_table_is_let_go(server, owner, player):
    socket = owner.sit(owner.new_game())
    earlier = len(server.log)
    player.delete()
    socket.close()
    eventually(lambda: "has been deleted" in server.log[earlier:])
    # The writer would warn of a failed commit, if the game had tried to log a pause.
    assert " WARNING " not in server.log[earlier:]


def test_a_heartbeat_keeps_a_game_on_show_until_it_stops(owner):
    beat = Heartbeat.objects.create(process=random_slug(), seen_at=now_ms() + 60_000)
    state = age(owner.new_game(), 3600)
    Presence.objects.create(game_id=state["id"], process=beat.pk, seen_at=now_ms() - 3_600_000)
    assert fetch(owner, state)["status"] == "playing"
    Heartbeat.objects.filter(pk=beat.pk).update(seen_at=now_ms() - 3_000_000)
    stopped = fetch(owner, state)
    assert (stopped["away"], round(stopped["elapsed_ms"] / 100_000)) == (True, 6)


def test_a_heartbeat_after_an_outage_does_not_charge_for_it(owner):
    state = age(owner.new_game(), 3600)
    with transaction.atomic():
        Heartbeat.objects.update_or_create(pk=PROCESS, defaults={"seen_at": now_ms() - 3_000_000})
        Presence.objects.create(game_id=state["id"], process=PROCESS, seen_at=now_ms() - 3_600_000)
    presence.renew()
    assert round(fetch(owner, state)["elapsed_ms"] / 100_000) == 6
