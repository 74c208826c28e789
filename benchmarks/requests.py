"""Each page and REST endpoint, and a new game beside one of 5,000 events."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Row, percentile, seconds_of, spread, timed
from benchmarks.load import line_of
from games.engine.formats.notation import write_line
from games.engine.shared.rules.dealing import deal
from games.players.models import Player
from tests.harness.accounts import make_player, session_for
from tests.harness.client import Client
from tests.harness.games import ranked_win, write_long_game
from tests.harness.server import Server

PAGE = "p95 30 ms"


def measure(quick: bool) -> Iterator[Row]:
    with Server() as server:
        server.wait_for_solver()
        player = make_player()
        client = Client(server.url, session_for(player))
        yield from _pages(client)
        yield from _endpoints(client)
        yield from _other_ways_to_play(client)
        yield from _study_and_friends(client)
        yield from _long_game(client, player)


def fetch(client: Client, path: str) -> None:
    response = client.request("GET", path)
    assert response.status_code == 200, (path, response.status_code)


def submit(client: Client, path: str, **form: object) -> None:
    response = client.submit(path, **form)
    assert response.status_code == 302, (path, response.status_code)


def _pages(client: Client) -> Iterator[Row]:
    won, race = ranked_win(client)["id"], client.post("races/", difficulty="easy")["id"]
    key = client.share(won)
    paths = [
        "/", "/deal/617/", f"/games/{won}/", "/leaderboards/", "/daily/", "/games/", "/statistics/",
        "/races/", f"/races/{race}/", "/how-to-play/", "/accounts/", "/api/v1/docs/", "/healthz",
        "/replay/", f"/watch/{key}/", "/accounts/tokens/", "/api/v1/schema/",
        "/home/", "/puzzles/", "/leaderboards/easy/?by=streak", "/service-worker.js",
    ]  # fmt: skip
    for path in paths:
        name = path.replace(won, "ID").replace(race, "ID").replace(key, "KEY")
        yield f"Page `{name}`", timed(partial(fetch, client, path)), PAGE
    yield (
        "Page `/accounts/login/`",
        timed(partial(fetch, Client(client.url), "/accounts/login/")),
        PAGE,
    )
    for part in ("replay", "export", "review", "placing", "streak", "analysis"):
        yield (
            f"REST {part} of a won game",
            timed(partial(fetch, client, f"games/{won}/{part}/")),
            "",
        )


def _endpoints(client: Client) -> Iterator[Row]:
    state = client.new_game()

    def new_hand() -> None:
        state.update(client.new_game(difficulty="normal", replaces=state["id"]))

    def take_back() -> None:
        client.new_game(difficulty="normal", replaces=state["id"])
        state.update(client.post(f"games/{state['id']}/take-back/"))

    def set_preference() -> None:
        client.request("PATCH", "me/preferences/", {"autoplay": True}).raise_for_status()

    def toggle_pause() -> None:
        state.update(
            client.send(state, "resume" if state["status"] == "paused" else "pause")["game"]
        )

    yield "REST new game, replacing one", timed(new_hand), PAGE
    yield (
        "REST first game of a new guest",
        timed(lambda: Client(client.url).new_game(difficulty="easy")),
        PAGE,
    )
    yield "REST new game, then taken back", timed(take_back), ""
    yield "REST new game with two cells", timed(partial(client.new_game, cells=2)), PAGE
    yield "REST hands for offline play", timed(partial(fetch, client, "offline/hands/")), ""
    yield "REST preference", timed(set_preference), ""
    yield "REST resume", timed(partial(fetch, client, "games/current/")), PAGE
    yield "Socket resume", timed(lambda: client.sit(state).close()), PAGE
    state.update(client.get("games/current/"))
    yield "REST command", timed(toggle_pause), ""
    lines = {"a solution": write_line(deal(1), line_of(1)), "2,000 moves": "1a " + "ab ba " * 999}
    for name, moves in lines.items():
        yield (
            f"REST paste of {name}",
            timed(partial(client.post, "replays/", deal=1, moves=moves), 20),
            "",
        )


def _other_ways_to_play(client: Client) -> Iterator[Row]:
    won, practice = ranked_win(client)["id"], client.new_game(deal=617)["id"]
    waiting = [Client(client.url, session_for(make_player())) for _ in range(101)]

    def open_and_join() -> None:
        waiting[0].post(f"races/{client.post('races/', difficulty='easy')['id']}/join/")

    midway = {"game": won, "frame": 20}
    yield "REST practice from a replay", timed(partial(client.new_game, midway=midway)), PAGE
    yield "REST outlook", timed(partial(client.post, f"games/{practice}/outlook/")), ""
    yield "REST share link", timed(partial(client.post, f"games/{practice}/share/")), ""
    yield "REST race, opened and joined", timed(open_and_join), ""
    yield "REST daily try", timed(lambda: waiting.pop().post("daily/")), PAGE


def _study_and_friends(client: Client) -> Iterator[Row]:
    won = ranked_win(client)
    source, send = {"game": won["id"]}, f"games/{won['id']}/challenge/"
    card, to = line_of(won["deal"])[0]
    retry = partial(client.post, "analyses/tries/", number=1, card=card, to=to, **source)
    yield "REST another move in an analysis", timed(retry), ""
    yield "REST the line of par", timed(partial(client.post, "analyses/par/", **source), 20), ""
    yield "REST Beat my time, sent", timed(partial(client.post, send)), PAGE
    challenge = f"races/{client.post(send)['id']}/"
    friends = [Client(client.url, session_for(make_player())) for _ in range(11)]
    accept = timed(lambda: friends.pop().post(f"{challenge}join/"), 10)
    yield "REST Beat my time, begun", accept, PAGE
    yield "REST its standings", timed(partial(fetch, client, challenge)), PAGE
    client.request("PATCH", "me/preferences/", {"language": "de"}).raise_for_status()
    yield "Page `/daily/` in German", timed(partial(fetch, client, "/daily/")), PAGE


def _long_game(client: Client, player: Player) -> Iterator[Row]:
    games = [write_long_game(player, 5000) for _ in range(20)]
    resumes = [seconds_of(partial(client.sit, game)) for game in games]
    yield "Resuming a game of 5,000 events, uncached", spread(resumes, 95), "100 ms"
    sockets = [client.sit(write_long_game(player, 0)), client.sit(games[0])]
    delays = [
        [
            seconds_of(partial(socket.do, "move", card="6S", to="ab"[index % 2]))
            for socket in sockets
        ]
        for index in range(200)
    ]
    new, long = (percentile(column, 50) * 1000 for column in zip(*delays, strict=True))
    yield (
        "Median move in a new game, and after 5,000 events",
        f"{new:.2f} ms, {long:.2f} ms",
        "the same",
    )
    sockets[1].do("resign")
    yield (
        "REST replay of 5,000 events",
        timed(partial(fetch, client, f"games/{games[0]['id']}/replay/"), 10),
        "",
    )
