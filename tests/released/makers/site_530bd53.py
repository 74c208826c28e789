"""Made `data/530bd53/sqlite/` and `postgresql/`. `making.py` says how to run it."""

import re
import sys

from making import SECRET_KEY, begin, dump_of, make_admin, new_host, save, win

from tests.deployment.hosts import session_of, sign_up
from tests.harness.client import Client
from tests.harness.lines import any_move, play, winning_line
from tests.harness.offline import begun_offline, report

PLAYERS = ("steady", "uneven", "learner")
INVITATIONS = "/admin/players/invitation/"


def keep_a_streak(client):
    """Three wins on Easy, among slips that cost nothing. A fourth rests on a restart."""

    def hand(**wish):
        return client.new_game(difficulty="easy", **wish)

    games = {"first win": win(client, hand()), "untouched": hand()["id"]}
    taken_back = hand(replaces=games["untouched"])
    begin(client, taken_back, 2)
    games["slip"] = hand(replaces=taken_back["id"])["id"]
    games["taken back"] = win(client, client.post(f"games/{taken_back['id']}/take-back/"))
    games["restarted"] = begin(client, hand(), 3)
    games["restart won"] = win(client, client.new_game(replaces=games["restarted"]))
    games["restarted last"] = begin(client, hand(), 2)
    restart = client.new_game(replaces=games["restarted last"])
    games["restart at stake"] = begin(client, restart, 3, "pause")
    return games


def end_streaks(client):
    """On Easy, two wins, a loss on time and a win. On Normal, a win and a played hand replaced."""
    games = {label: win(client, client.new_game(difficulty="easy")) for label in ("one", "best")}
    with client.sit(client.new_game(difficulty="easy", time_limit=True)) as socket:
        socket.do("move", **any_move(socket.state))
        games["out of time"] = socket.wait_for(status="lost")["id"]
    games["fresh start"] = win(client, client.new_game(difficulty="easy"))
    games["normal win"] = win(client, client.new_game(difficulty="normal"))
    games["replaced"] = begin(client, client.new_game(difficulty="normal"), 2)
    successor = client.new_game(difficulty="normal", replaces=games["replaced"])
    games["successor"] = begin(client, successor, 0, "pause")
    return games


def play_with_fewer_cells(client):
    return {
        "two cells": win(client, client.new_game(cells=2)),
        "one cell": begin(client, client.new_game(cells=1), 4, "undo", "pause"),
        "three cells": begin(client, client.new_game(deal=1, cells=3), 3, "pause"),
    }


def try_puzzles(client):
    games = {}
    for label in ("solved", "solved after undo", "given up", "unfinished"):
        puzzle = client.get("puzzles/")["next"]
        first, *rest = puzzle["answer"]
        with client.sit(client.new_game(puzzle=puzzle["number"])) as socket:
            play(socket, [first])
            if label == "solved after undo":
                socket.do("undo")
                socket.do("redo")
            if label == "given up":
                socket.do("resign")
            elif label != "unfinished":
                assert play(socket, rest)["status"] == "won"
            games[f"puzzle {label}"] = socket.state["id"]
    return games


def blunder(client):
    """A loss, so that its analysis has something to mark."""
    with client.sit(client.new_game(deal=617)) as socket:
        state = play(socket, winning_line(socket.state)[:4])
        while None in state["cells"]:
            card = next(column[-1] for column in state["columns"] if column)
            state = socket.do("move", card=card, to="abcd"[state["cells"].index(None)])
        return socket.do("resign")["id"]


def play_offline(client):
    """A fork and a hand dealt offline, and the request that made them."""
    seen = client.new_game(deal=2)
    line = winning_line(seen)
    other = next(card for card in seen["legal"] if card != line[0].card)
    with client.sit(seen) as socket:
        socket.do("move", card=other)
        socket.do("pause")
    number = client.get("offline/hands/")["hard"][0]
    sent = [report(seen, line[:4]), begun_offline([{"type": "pause"}], deal=number)]
    forked, dealt = client.post("offline/games/", games=sent)
    games = {"forked": seen["id"], "fork": forked["fork"]["state"]["id"], "offline": dealt["id"]}
    return games, sent


def challenge(sender, won, winner, loser):
    race = sender.post(f"games/{won}/challenge/")["id"]
    tries = [{"id": each.post(f"races/{race}/join/")["game"]} for each in (winner, loser)]
    win(winner, tries[0], 0)
    begin(loser, tries[1], 3, "resign")
    return race


def fill(host, url):
    clients = {name: Client(url) for name in (*PLAYERS, "admin")}
    steady, uneven, learner, admin = clients.values()
    for name in PLAYERS:
        sign_up(clients[name], name)
    make_admin(host, admin)
    games, sent = play_offline(learner)
    games |= keep_a_streak(steady) | end_streaks(uneven) | play_with_fewer_cells(uneven)
    games |= try_puzzles(learner)
    games["daily"] = win(learner, learner.post("daily/"))
    games["blunder"] = blunder(learner)

    guest = Client(url)
    races = {
        "open": challenge(steady, games["first win"], guest, learner),
        "closed": challenge(uneven, games["two cells"], learner, steady),
    }
    guest.post(f"races/{races['open']}/join/", nickname="Robin")
    uneven.post(f"races/{races['closed']}/close/")
    return {
        "secret_key": SECRET_KEY,
        "sessions": {name: session_of(client) for name, client in clients.items()},
        "day": learner.get("daily/")["day"],
        "games": games,
        "challenges": races,
        "sent_offline": sent,
    }


def invite(admin):
    """The link of each invitation. Someone has signed up with each, and `open` has a place left."""
    links = {}
    for note, places in (("used", 1), ("open", 2), ("revoked", 2)):
        form = {"note": note, "places": places, "expires_at_0": "9000-01-01"}
        assert admin.submit(f"{INVITATIONS}add/", **form, expires_at_1="00:00").status_code == 302
        page = admin.request("GET", INVITATIONS).text
        links[note] = re.search(r"/invite/\w+/", page)[0]
        newcomer = Client(admin.url)
        newcomer.request("GET", links[note])
        sign_up(newcomer, f"invited-{note}")
    newest = re.search(r'name="_selected_action" value="(\d+)"', page)[1]
    admin.submit(INVITATIONS, action="revoke", _selected_action=newest)
    return links


def questions(clients, site):
    games = site["games"]
    for name in PLAYERS:
        paths = ["me/", "me/games/", "me/statistics/"]
        paths += [f"races/{race}/" for race in site["challenges"].values()]
        for listed in clients[name].get("me/games/")["results"]:
            path = f"games/{listed['id']}/"
            paths += [path, f"{path}placing/", f"{path}streak/"]
            paths += [f"{path}replay/?frames=false"] * (listed["status"] != "paused")
        yield from ((name, path) for path in paths)
    yield from (("steady", f"games/{games[label]}/") for label in ("untouched", "slip"))
    yield from (("learner", f"games/{games[label]}/") for label in games if "puzzle" in label)
    yield "learner", "puzzles/"
    yield "learner", f"games/{games['blunder']}/analysis/"
    yield "uneven", f"games/{games['best']}/analysis/"
    yield "learner", f"leaderboards/daily/?day={site['day']}"
    for level in ("easy", "normal", "hard", "2cells"):
        for measure in ("time", "streak", "best_streak"):
            yield "uneven", f"leaderboards/{level}/?by={measure}"


def timeless(answer):
    """Without what changes as time passes."""
    if answer.get("status") == "playing":
        del answer["elapsed_ms"]
    # A deal that was played as the daily one or in a challenge is sealed for a while.
    answer.pop("can_challenge", None)
    return answer


def main(vendor):
    with new_host(vendor) as host:
        with host.server(FREECELL_TIME_LIMIT="3") as server:
            site = fill(host, server.url)
        # A guest could not have played under this setting, which invitations need.
        with host.server(FREECELL_SIGNUP="invite") as server:
            clients = {name: Client(server.url, key) for name, key in site["sessions"].items()}
            site["invitations"] = invite(clients["admin"])
            answers = [
                [name, path, timeless(clients[name].get(path))]
                for name, path in questions(clients, site)
            ]
            dump = dump_of(host)
    save(f"530bd53/{vendor}", dump, site, answers=answers)


if __name__ == "__main__":
    main(sys.argv[1])
