"""Made `data/cfe45e0/sqlite/` and `postgresql/`. `making.py` says how to run it."""

import re
import sys
import time

from making import SECRET_KEY, begin, dump_of, make_admin, new_host, save, sign_in, win

from tests.deployment.hosts import PASSWORD, session_of, sign_up
from tests.harness.client import Client
from tests.harness.lines import any_move, play, winning_line
from tests.harness.waiting import eventually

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


def fill(host, url):
    """Plays the games, and returns the clients, their keys and what the server answered."""
    names = ("first", "second", "struck", "guest", "admin", "visitor")
    clients = {name: Client(url) for name in names}
    first, second, struck, guest, admin, _ = clients.values()
    for name in names[:3]:
        sign_up(clients[name], name)
    make_admin(host, admin)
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


def main(vendor):
    with new_host(vendor) as host, host.server() as server:
        clients, site, answers = fill(host, server.url)
        dump = dump_of(host)
        replies = play_on(clients, site["games"])
    save(f"cfe45e0/{vendor}", dump, site, answers=answers, replies=replies)


if __name__ == "__main__":
    main(sys.argv[1])
