"""Made the files in `data/`, by playing on a real server of the released commit.

It imports that commit's test harness, so it runs from a copy of it:

    mkdir /tmp/old && git archive cfe45e0 | tar -x -C /tmp/old
    PYTHONPATH=/tmp/old uv run --project /tmp/old python tests/released/make_data.py sqlite

and again with `postgresql`. Deals are drawn at random, so each run gives different data.
"""

import json
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.deployment.hosts import PASSWORD, Host, query, run, session_of, sign_up
from tests.harness.client import Client
from tests.harness.lines import any_move, play, winning_line
from tests.harness.services import Postgres, find_program
from tests.harness.waiting import eventually

DATA = Path(__file__).with_name("data")
SECRET_KEY = "a key for test data, which guards nothing"
CUSTOM_DEAL = """\
Foundations: C-8 D-8 H-8 S-8
: 9C KD QS
: 9D KC QH
: 9H KS QD
: 9S KH QC
: TC JD
: TD JC
: TH JS
: TS JH
"""
# The first start adds the shipped deals that are missing.
DROP_UNUSED_DEALS = """
DELETE FROM deals_deal WHERE shipped AND number NOT IN (SELECT deal_id FROM play_gamerecord)
"""


def win(client, game, seconds_a_move=0.2):
    with client.sit(game) as socket:
        for move in winning_line(socket.state):
            time.sleep(seconds_a_move)
            play(socket, [move])
        assert socket.state["status"] == "won"
    return game["id"]


def begin(client, game, moves, *commands):
    """Some moves of a winning line, and then these commands."""
    with client.sit(game) as socket:
        play(socket, winning_line(socket.state)[:moves])
        for kind in commands:
            socket.do(kind)
    return game["id"]


def play_alone(client, custom_deal):
    games = {}
    game = client.new_game(difficulty="easy")
    with client.sit(game) as socket:
        play(socket, winning_line(socket.state)[:3])
        for kind in ("undo", "undo", "redo", "pause", "resume"):
            socket.do(kind)
        for move in winning_line(socket.state):
            time.sleep(0.2)
            play(socket, [move])
    games["listed win"] = game["id"]
    games["undo and redo"] = begin(
        client, client.new_game(deal=617), 6, "undo", "undo", "undo", "redo", "pause"
    )
    timed = client.new_game(difficulty="normal", time_limit=True)
    games["paused"] = begin(client, timed, 4, "pause")
    games["hinted"] = begin(client, client.new_game(difficulty="hard"), 2, "hint", "resign")
    first = client.new_game(difficulty="normal")
    client.send(first, "move", **any_move(first))
    games["replaced"] = first["id"]
    games["restart"] = begin(client, client.new_game(replaces=first["id"]), 3, "pause")
    midway = client.new_game(midway={"game": games["listed win"], "frame": 12})
    games["midway"] = win(client, midway, 0)
    games["autoplay off"] = win(client, client.new_game(deal=custom_deal, autoplay=False), 0)
    games["custom deal"] = begin(client, client.new_game(deal=custom_deal), 1, "pause")
    return games


def race(winner, loser):
    path = f"races/{winner.post('races/', difficulty='normal')['id']}/"
    loser.post(f"{path}join/")
    winner.post(f"{path}start/")
    eventually(lambda: winner.get(path)["game"])
    games = [client.get(f"games/{client.get(path)['game']}/") for client in (winner, loser)]
    won, lost = win(winner, games[0]), begin(loser, games[1], 5, "resign")
    eventually(lambda: winner.get(path)["status"] == "finished")
    return path, {"race won": won, "race lost": lost}


def moderate(admin, action, game):
    form = {"action": action, "_selected_action": game}
    assert admin.submit("/admin/scores/result/", **form).status_code == 302


def sign_in(client, username):
    assert client.submit("/accounts/login/", login=username, password=PASSWORD).status_code == 302


def fill(host, url):
    """Plays the games, and returns the clients, their keys and what the server answered."""
    names = ("first", "second", "struck", "guest", "admin", "visitor")
    clients = {name: Client(url) for name in names}
    first, second, struck, guest, admin, _ = clients.values()
    for name in names[:3]:
        sign_up(clients[name], name)
    host.run("createsuperuser", "--noinput", "--username", "admin", "--email", "a@example.org",
             DJANGO_SUPERUSER_PASSWORD=PASSWORD)  # fmt: skip
    sign_in(admin, "admin")
    (host.data / "custom.txt").write_text(CUSTOM_DEAL)
    host.run("deals", "add", host.data / "custom.txt")
    custom_deal = int(re.search(r"\d{13}", host.run("deals", "export", "custom"))[0])
    assert first.request("PATCH", "me/preferences/", {"theme": "wine"}).is_success
    page = second.submit("/accounts/tokens/", name="script").text
    token = re.search(r"fc_[\w-]{40,}", page)[0]
    clients["token"] = Client(url, token=token)

    games = play_alone(first, custom_deal)
    games["second's win"] = win(second, second.new_game(difficulty="easy"), 0.25)
    games["second's other win"] = win(second, second.new_game(difficulty="easy"))
    games["struck win"] = win(second, second.new_game(difficulty="normal"))
    moderate(admin, "strike_results", games["struck win"])
    games["held win"] = win(second, second.new_game(difficulty="hard"), 0)
    games["struck player's win"] = win(struck, struck.new_game(difficulty="easy"))
    moderate(admin, "strike_players", games["struck player's win"])
    games["daily won"] = win(first, first.post("daily/"))
    games["daily lost"] = begin(second, second.post("daily/"), 3, "resign")
    games["by token"] = begin(clients["token"], clients["token"].new_game(deal=1), 2, "pause")
    games["guest's win"] = win(guest, guest.new_game(difficulty="easy"))
    games["guest's game"] = begin(guest, guest.new_game(difficulty="easy"), 3, "pause")
    race_path, race_games = race(first, second)

    # A ranked game, on a deal that the account its guest signs in to has seen.
    newcomer = Client(url)
    game = newcomer.new_game(difficulty="hard")
    games["practice since sign-in"] = begin(newcomer, game, 3, "pause")
    begin(second, second.new_game(deal=game["deal"]), 1, "resign")
    sign_in(newcomer, "second")

    asked = [("first", race_path), ("token", "me/"), ("token", f"games/{games['by token']}/")]
    for name in names[:4]:
        paths = ["me/", "me/games/", "me/statistics/"]
        paths += [f"leaderboards/{level}/" for level in ("easy", "normal", "hard")]
        for listed in clients[name].get("me/games/")["results"]:
            path = f"games/{listed['id']}/"
            paths += [path, f"{path}placing/"]
            paths += [f"{path}replay/"] * (listed["status"] != "paused")
        asked += [(name, path) for path in paths]
    day, share_key = first.get("daily/")["day"], first.share(games["undo and redo"])
    asked += [
        ("visitor", f"games/{games['undo and redo']}/?key={share_key}"),
        ("visitor", f"leaderboards/daily/?day={day}"),
        ("visitor", "leaderboards/easy/?unbroken=true"),
    ]
    site = {
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "sessions": {name: session_of(clients[name]) for name in names[:5]},
        "token": token,
        "share_key": share_key,
        "day": day,
        "games": games | race_games,
    }
    return clients, site, [[name, path, clients[name].get(path)] for name, path in asked]


def play_on(clients, games):
    """What the paused games showed when they were resumed after the dump."""
    answers = []
    for name, label, *commands in [
        ("first", "undo and redo", "resume", "redo", "redo", *["undo"] * 6),
        ("first", "paused", "resume"),
        ("first", "restart", "resume"),
        ("first", "custom deal", "resume", "undo"),
        ("second", "practice since sign-in", "resume"),
        ("token", "by token", "resume"),
        ("guest", "guest's game", "resume", "undo"),
    ]:
        with clients[name].sit({"id": games[label]}) as socket:
            answers += [[name, label, kind, socket.do(kind)] for kind in commands]
    return answers


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(DROP_UNUSED_DEALS)
        return "\n".join(database.iterdump())


def dump_postgresql(url):
    query(url, DROP_UNUSED_DEALS)
    text = run(find_program("pg_dump"), "--no-owner", "--rows-per-insert=1000", url)
    # Comments, and commands for psql.
    return "\n".join(line for line in text.splitlines() if line and line[0] not in "-\\")


def main(vendor):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "secret_key").write_text(SECRET_KEY)
        url = stack.enter_context(Postgres()).url if vendor == "postgresql" else ""
        host = Host(folder, DATABASE_URL=url, PYTHONPATH="")
        with host.server() as server:
            clients, site, answers = fill(host, server.url)
            dump = dump_postgresql(url) if url else dump_sqlite(folder / "freecell.sqlite3")
            replies = play_on(clients, site["games"])
    target = DATA / vendor
    target.mkdir(parents=True, exist_ok=True)
    (target / "dump.sql").write_text(dump + "\n")
    (target / "site.json").write_text(json.dumps(site, indent=2) + "\n")
    for name, rows in (("answers", answers), ("replies", replies)):
        lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in rows]
        (target / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main(sys.argv[1])
