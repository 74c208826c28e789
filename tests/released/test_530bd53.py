"""Data stored by release 530bd53 opens under today's code with the same answers."""

import pytest
from django.db import connection

from games.solver.api import warm_up
from tests.deployment.hosts import sign_up
from tests.released.restoring import check_pars, recorded_answer, recorded_part, upgraded

pytestmark = pytest.mark.database


@pytest.fixture
def site(server, tmp_path):
    """`server` has started PostgreSQL, if in use.

    This host has no solver, so an analysis can only be the stored one.
    """
    with upgraded(f"530bd53/{connection.vendor}", tmp_path, FREECELL_SIGNUP="invite") as site:
        yield site


def without_counts(record):
    """Statistics now count hands, and not games. Streaks and times must be as they were."""
    return {key: record[key] for key in record.keys() - {"played", "won", "ranked", "practice"}}


def as_from_par(recorded, answer):
    """The figures are now par's until the game leaves its line. The rest must be as they were."""
    par, moves = answer["par"], answer["moves"]
    assert par in (None, answer["opening"]["to_win"])
    kept = next((n for n, move in enumerate(moves) if move["cost"] != 0), len(moves)) + 1
    same = [{key: move[key] for key in ("move", "verdict")} for move in recorded["moves"][:kept]]
    return {"moves": same + recorded["moves"][kept:]}


def check_every_answer(site):
    labels = {game: label for label, game in site.games.items()}
    for name, path, recorded in site.answers:
        answer = site.clients[name].get(path)
        if path == "me/statistics/":
            recorded = {level: without_counts(record) for level, record in recorded.items()}
        elif path.endswith("/streak/"):
            recorded = {key: recorded[key] for key in ("streak", "best_streak", "at_stake")}
        elif path == f"games/{site.games['restart won']}/placing/":
            recorded["text"] = "It counts as a win, but its time is not ranked."
        elif path.endswith("/analysis/"):
            recorded = as_from_par(recorded, answer)
        label = labels.get(path.split("/")[1], "")
        assert recorded_part(answer, recorded) == recorded, f"{name} asked for {path} {label}"


def streaks_of(client, level):
    record = client.get("me/statistics/")[level]
    return record["streak"], record["best_streak"]


def check_streaks_go_on(site):
    """Losing the restart that a streak rests on makes today's code count it again."""
    steady, uneven = site.clients["steady"], site.clients["uneven"]
    levels = ("easy", "normal", "2cells")
    assert [streaks_of(uneven, level) for level in levels] == [(1, 2), (0, 1), (1, 1)]
    assert streaks_of(steady, "easy") == (3, 3)
    assert steady.get("me/statistics/")["easy"]["ranked"] == {"played": 3, "won": 3}
    with steady.sit({"id": site.games["restart at stake"]}) as socket:
        socket.do("resign")
    assert streaks_of(steady, "easy") == (0, 3)


def check_fewer_cells_play_on(site):
    for label, cells in (("one cell", 1), ("three cells", 3)):
        with site.clients["uneven"].sit({"id": site.games[label]}) as socket:
            assert len(socket.do("resume")["cells"]) == cells
            assert socket.do("undo")["moves"] == 2
            assert socket.do("redo")["moves"] == 3


def check_the_puzzle_is_finished(site):
    learner, game = site.clients["learner"], site.games["puzzle unfinished"]
    recorded = recorded_answer(site, "learner", "puzzles/")
    assert (recorded["solved"], recorded["game"]) == (2, game)
    with learner.sit({"id": game}) as socket:
        for card, to in recorded["next"]["answer"][1:]:
            socket.do("move", card=card, to=to)
    assert learner.get("puzzles/")["solved"] == 3


def check_offline_play_is_not_doubled(site):
    """As from a device that never got the release's answer."""
    learner = site.clients["learner"]

    def games():
        """Without their times, since the device's time on show is now charged."""
        listed = learner.get("me/games/")["results"]
        return {game["id"]: game | {"elapsed_ms": 0} for game in listed}

    before = games()
    forked, _ = learner.post("offline/games/", games=site.sent_offline)
    assert forked["fork"]["state"]["id"] == site.games["fork"]
    assert games() == before


def check_invitations(site):
    """Returns the player who takes the last place."""
    newcomer = site.client()

    def statuses():
        links = site.invitations.items()
        return {note: site.client().request("GET", link).status_code for note, link in links}

    assert statuses() == {"used": 404, "open": 302, "revoked": 404}
    newcomer.request("GET", site.invitations["open"])
    sign_up(newcomer, "newcomer")
    assert statuses()["open"] == 404
    return newcomer


def check_challenges(site, newcomer):
    refusal = newcomer.request("POST", f"races/{site.challenges['closed']}/join/", {})
    assert refusal.json()["code"] == "closed"
    room = newcomer.post(f"races/{site.challenges['open']}/join/")
    with newcomer.sit({"id": room["game"]}) as socket:
        socket.do("resign")
    to_beat = recorded_answer(site, "steady", f"games/{site.games['first win']}/")
    assert newcomer.get(f"games/{room['game']}/")["deal"] == to_beat["deal"]


def test_released_data_opens_whole(site):
    """One test, because the server takes most of its time and the later checks change the data."""
    check_every_answer(site)
    check_streaks_go_on(site)
    check_fewer_cells_play_on(site)
    check_the_puzzle_is_finished(site)
    check_offline_play_is_not_doubled(site)
    check_challenges(site, check_invitations(site))


def test_pars_are_corrected_at_every_level(server, tmp_path):
    poor = """
    UPDATE deals_deal SET par = par + 5;
    UPDATE play_gamerecord SET par = par + 5;
    UPDATE scores_result SET over_par = over_par - 5;
    """
    warm_up()
    with upgraded(f"530bd53/{connection.vendor}", tmp_path, poor, PYTHONPATH="") as site:
        assert site.query("SELECT 1 FROM play_gamerecord WHERE cells = 2 AND par IS NOT NULL")
        check_pars(site)


def test_an_address_that_an_admin_replaced_is_removed(tmp_path):
    replaced = """
    INSERT INTO account_emailaddress (user_id, email, verified, "primary")
    SELECT id, 'old@example.org', TRUE, TRUE FROM players_player WHERE is_superuser;
    UPDATE players_player SET email = 'New@example.org' WHERE is_superuser;
    """
    with upgraded(f"530bd53/{connection.vendor}", tmp_path, replaced) as site:
        assert not site.query("SELECT email FROM account_emailaddress")
        assert site.query("SELECT id FROM players_player WHERE email = 'new@example.org'")
