import threading
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.play import ownership
from games.play.models import EventRecord
from games.players import expiry
from games.players.models import Player
from games.runtime.database import contention
from games.scores import scoring
from games.scores.daily import months
from games.scores.models import Result, StaleRows
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.client import command
from tests.harness.games import age, ranked_win, write_long_game
from tests.harness.lines import play, winning_line
from tests.players.test_accounts import expect_closed


def test_deleting_an_account_needs_its_password_and_leaves_nothing(device, stranger):
    member = make_member()
    client = device(member)
    won = ranked_win(client)
    socket = client.sit(client.new_game())
    assert "not your password" in client.submit("/accounts/delete/", password="wrong").text
    client.submit("/accounts/delete/", password=PASSWORD)
    expect_closed(socket)
    assert not Player.objects.filter(pk=member.pk).exists()
    assert stranger.request("GET", f"games/{won['id']}/").status_code == 404
    assert member.username not in stranger.request("GET", "/leaderboards/").text


def test_a_socket_that_closes_during_a_deletion_does_not_undo_it(device):
    for attempt in range(24):
        player = make_player()
        client, player_id = device(player), player.pk
        closing = threading.Timer(0.002 * (attempt % 8), client.sit(client.new_game()).close)
        closing.start()
        player.delete()
        closing.join()
        assert not Player.objects.filter(pk=player_id).exists()


def test_a_win_during_a_deletion_does_not_undo_it(device):
    for attempt in range(12):
        player = make_player()
        client, player_id = device(player), player.pk
        socket = client.sit(age(client.new_game(difficulty="easy"), 60))
        *line, (card, to) = winning_line(socket.state)
        last = command(play(socket, line), "move", card=card, to=to)
        winning = threading.Timer(0.001 * attempt, socket.write, [last])
        winning.start()
        player.delete()
        winning.join()
        assert not Player.objects.filter(pk=player_id).exists()


def test_a_win_that_is_deleted_while_it_is_scored_is_not_stored(owner, player, monkeypatch):
    ranked_win(owner)

    def delete_meanwhile(*_, **__):
        player.delete()
        ownership.delete_some_games(player)
        return {}

    monkeypatch.setattr(months, "totals", delete_meanwhile)
    # In one transaction, so that the server does not act on the note first.
    with transaction.atomic():
        Result.objects.filter(player=player).delete()
        scoring.note(player.pk, player.games.get().deal_id)
        scoring.catch_up(player.pk)
        assert not Result.objects.filter(player=player).exists()
        assert not StaleRows.objects.filter(player=player).exists()


def test_a_deletion_lets_others_write_after_every_few_thousand_events(player, monkeypatch):
    for _ in range(5):
        write_long_game(player, 1400)
    events, left = EventRecord.objects.filter(game__player=player.pk), []
    monkeypatch.setattr(contention, "let_others_write", lambda: left.append(events.count()))
    player.delete()
    assert left == [4200, 1400, 0]


def test_a_deletion_cut_short_is_out_of_view_and_is_finished_later(
    owner, player, stranger, monkeypatch
):
    won = ranked_win(owner)["id"]
    key = owner.share(won)
    with monkeypatch.context() as crashed:
        crashed.setattr(Player, "finish_deletion", lambda _: None)
        player.delete()
    assert player.games.exists()
    assert not Player.objects.named(player.username)
    assert owner.request("GET", "me/").status_code == 403
    for path in (f"/games/{won}/", f"/watch/{key}/"):
        assert stranger.request("GET", path).status_code == 404
    assert not player.bests.exists()
    row = Player.objects.filter(pk=player.pk)
    row.update(deleted_at=timezone.now() - timedelta(minutes=2))
    expiry.finish_deletions()
    assert not row.exists()
