"""Every route and socket, against everyone who might ask."""

import re

import pytest
from django.urls import URLPattern, get_resolver
from websockets.exceptions import InvalidStatus

from games.play import urls as play
from games.players.models import ApiToken
from games.races import urls as races
from games.scores import urls as scores
from tests.harness.accounts import make_player
from tests.harness.mistakes import make_mistake

WHO = ("owner", "stranger", "guest", "anonymous", "staff")
EVERYONE = (200, 200, 200, 200, 200)
PLAYERS = (200, 200, 200, 403, 200)
OWNER = (200, 404, 404, 403, 404)
OWNER_READS = (200, 404, 404, 404, 404)
SIGNED_IN_PAGE = (200, 200, 200, 302, 200)
ACCOUNT_PAGE = (200, 200, 302, 302, 200)

# {live} and {ended} are the owner's private games, {key} shares a third, and {race} is theirs.
ROUTES = {
    "GET /": EVERYONE,
    "GET /home/": EVERYONE,
    "GET /home/others/": EVERYONE,
    "GET /deal/617/": EVERYONE,
    "GET /games/{live}/": OWNER_READS,
    "GET /games/{ended}/": OWNER_READS,
    "GET /watch/{key}/": EVERYONE,
    "GET /replay/": EVERYONE,
    "GET /solve/": EVERYONE,
    "POST /api/v1/positions/": EVERYONE,
    "GET /puzzles/": EVERYONE,
    "GET /puzzles/2/": EVERYONE,
    "GET /api/v1/puzzles/": EVERYONE,
    "GET /api/v1/puzzles/2/": EVERYONE,
    "GET /learn/": EVERYONE,
    "POST /api/v1/lessons/deal/": EVERYONE,
    "GET /how-to-play/": EVERYONE,
    "GET /settings/": EVERYONE,
    "GET /leaderboards/": EVERYONE,
    "GET /leaderboards/hard/": EVERYONE,
    "GET /daily/": EVERYONE,
    "POST /daily/play/": (302,) * 5,
    "GET /games/": EVERYONE,
    "GET /deals/": EVERYONE,
    "GET /statistics/": EVERYONE,
    "GET /players/{name}/": EVERYONE,
    "GET /races/": EVERYONE,
    "GET /races/{race}/": EVERYONE,
    "GET /accounts/": SIGNED_IN_PAGE,
    "GET /accounts/name/": ACCOUNT_PAGE,
    "GET /accounts/tokens/": ACCOUNT_PAGE,
    "POST /accounts/tokens/{token}/revoke/": (302, 404, 404, 302, 404),
    "GET /accounts/download/": SIGNED_IN_PAGE,
    "GET /accounts/delete/": SIGNED_IN_PAGE,
    "GET /accounts/password/change/": ACCOUNT_PAGE,
    "GET /accounts/email/": ACCOUNT_PAGE,
    "GET /accounts/login/": (302, 302, 200, 200, 302),
    "GET /accounts/signup/": (302, 302, 200, 200, 302),
    "GET /accounts/password/reset/key/1-unknown/": EVERYONE,
    "GET /invite/unknown/": (302,) * 5,
    "GET /admin/": (302, 302, 302, 302, 200),
    "GET /admin/players/player/": (302, 302, 302, 302, 403),
    "GET /healthz": EVERYONE,
    "GET /metrics": (404,) * 5,
    "GET /manifest.webmanifest": EVERYONE,
    "GET /api/v1/schema/": EVERYONE,
    "GET /api/v1/docs/": EVERYONE,
    "GET /api/v1/me/": PLAYERS,
    "GET /api/v1/notices/": EVERYONE,
    "POST /api/v1/notices/unknown/dismiss/": PLAYERS,
    "GET /api/v1/me/deals/": PLAYERS,
    "GET /api/v1/me/deals/1/": PLAYERS,
    "GET /api/v1/me/games/": PLAYERS,
    "GET /api/v1/me/statistics/": PLAYERS,
    "PATCH /api/v1/me/preferences/": EVERYONE,
    "POST /api/v1/games/": (201,) * 5,
    "GET /api/v1/games/current/": PLAYERS,
    "GET /api/v1/games/{live}/": OWNER_READS,
    "POST /api/v1/games/{live}/commands/": OWNER,
    "POST /api/v1/games/{live}/outlook/": OWNER,
    "GET /api/v1/games/{live}/export/": OWNER_READS,
    "GET /api/v1/games/{live}/share/": OWNER,
    "POST /api/v1/games/{live}/share/": OWNER,
    "DELETE /api/v1/games/{live}/share/": OWNER,
    "GET /api/v1/games/{ended}/replay/": OWNER_READS,
    "GET /api/v1/games/{ended}/review/": OWNER,
    "GET /api/v1/games/{ended}/analysis/": OWNER_READS,
    "POST /api/v1/analyses/": EVERYONE,
    "POST /api/v1/analyses/tries/": EVERYONE,
    "POST /api/v1/analyses/par/": EVERYONE,
    "GET /mistakes/": EVERYONE,
    "GET /api/v1/me/mistakes/": PLAYERS,
    "POST /api/v1/me/mistakes/collect/": PLAYERS,
    "GET /api/v1/me/mistakes/{mistake}/": OWNER,
    "POST /api/v1/me/mistakes/{mistake}/tries/": OWNER,
    "POST /api/v1/me/mistakes/{mistake}/skip/": OWNER,
    "GET /api/v1/solver/": EVERYONE,
    "GET /api/v1/games/{ended}/placing/": OWNER,
    "GET /api/v1/games/{live}/streak/": OWNER,
    "POST /api/v1/games/{ended}/take-back/": OWNER,
    "POST /api/v1/games/{ended}/challenge/": (409, 404, 404, 403, 404),
    "POST /api/v1/replays/": EVERYONE,
    "POST /api/v1/offline/games/": EVERYONE,
    "GET /api/v1/offline/hands/": EVERYONE,
    "GET /service-worker.js": EVERYONE,
    "GET /api/v1/leaderboards/easy/": EVERYONE,
    "GET /api/v1/daily/": EVERYONE,
    "POST /api/v1/daily/": (200, 200, 403, 403, 200),
    "POST /api/v1/races/": (201,) * 5,
    "GET /api/v1/races/{race}/": EVERYONE,
    "POST /api/v1/races/{race}/join/": EVERYONE,
    "POST /api/v1/races/{race}/rematch/": (403,) * 5,
    "POST /api/v1/races/{race}/ghost/": (409, 403, 403, 403, 403),
    "POST /api/v1/races/{race}/close/": (403,) * 5,
    "POST /api/v1/races/{race}/remove/": (200, 403, 403, 403, 403),
    "POST /api/v1/races/{race}/listing/": (200, 403, 403, 403, 403),
    "POST /api/v1/races/{race}/start/": (200, 403, 403, 403, 403),
    "POST /api/v1/races/{race}/leave/": (409, 409, 409, 403, 409),
    "GET /tournaments/": EVERYONE,
    "GET /tournaments/{tournament}/": EVERYONE,
    "GET /tournaments/{tournament}/results.csv": EVERYONE,
    "POST /api/v1/tournaments/": (201, 201, 403, 403, 201),
    "GET /api/v1/tournaments/{tournament}/": EVERYONE,
    "POST /api/v1/tournaments/{tournament}/next/": EVERYONE,
    "POST /api/v1/tournaments/{tournament}/remove/": (200, 403, 403, 403, 403),
    "POST /api/v1/tournaments/{tournament}/cancel/": (200, 403, 403, 403, 403),
    "SOCKET /ws/tournaments/{tournament}/": (101,) * 5,
    "SOCKET /ws/games/{live}/": (101, 403, 403, 403, 403),
    "SOCKET /ws/watch/{key}/": (101,) * 5,
    "SOCKET /ws/watch/{live}/": (403,) * 5,
    "SOCKET /ws/races/{race}/": (101,) * 5,
    "SOCKET /ws/leaderboards/": (101,) * 5,
    "SOCKET /ws/nothing/": (403,) * 5,
}
BODIES = {
    "/api/v1/games/": {"deal": 2},
    "/api/v1/tournaments/": {"name": "Club night", "difficulty": "easy"},
    "/api/v1/tournaments/{tournament}/remove/": {"player": 2**50},
    "/api/v1/games/{live}/commands/": {"id": "k", "version": 0, "type": "move", "card": "6S"},
    "/api/v1/analyses/": {"deal": 3, "moves": ""},
    "/api/v1/analyses/tries/": {
        "line": {"deal": 1, "moves": "3a"},
        "number": 1,
        "card": "6S",
        "to": "a",
    },
    "/api/v1/analyses/par/": {"line": {"deal": 3, "moves": ""}},
    "/api/v1/positions/": {"layout": "3"},
    "/api/v1/me/mistakes/{mistake}/tries/": {"card": "6S", "to": "d"},
    "/api/v1/replays/": {"deal": 3, "moves": ""},
    "/api/v1/races/{race}/remove/": {"racer": 2**50},
    "/api/v1/races/{race}/listing/": {"listed": False},
    "/api/v1/offline/games/": {"games": []},
    "/api/v1/races/": {"difficulty": "easy"},
}


def status_of(client, method, path, body=None, **options):
    if method != "SOCKET":
        return client.request(method, path, body).status_code
    try:
        client.socket(path, **options).close()
    except InvalidStatus as refused:
        return refused.response.status_code
    return 101


def make_things(owner, player):
    """What the names in ROUTES stand for."""
    ended = owner.new_game()["id"]
    owner.new_game(replaces=ended)
    ApiToken.issue(player, "bot")
    return {
        "name": player.username,
        "ended": ended,
        "mistake": make_mistake(owner, player),
        "live": owner.new_game()["id"],
        "key": owner.share(owner.new_game(deal=5)["id"]),
        "race": owner.post("races/", difficulty="easy")["id"],
        "tournament": owner.post("tournaments/", **BODIES["/api/v1/tournaments/"])["id"],
        "token": player.tokens.get().pk,
    }


def test_who_may_do_what(device, owner, player, stranger):
    names = make_things(owner, player)
    guest, staff = device(), device(make_player(is_staff=True))
    guest.new_game()
    found = {}
    for route in ROUTES:
        method, path = route.split()
        clients = (owner, stranger, guest, device(), staff)
        # The owner goes last, so that the others meet what the owner would change.
        statuses = [
            status_of(c, method, path.format(**names), BODIES.get(path)) for c in clients[::-1]
        ]
        found[route] = dict(zip(WHO, statuses[::-1], strict=True))
    assert found == {route: dict(zip(WHO, row, strict=True)) for route, row in ROUTES.items()}


def test_the_table_leaves_no_route_out():
    def routes(patterns, prefix=""):
        for pattern in patterns:
            if isinstance(pattern, URLPattern):
                yield prefix + str(pattern.pattern)
            # The admin's and allauth's own routes share one guard each, sampled above.
            elif not str(pattern.pattern):
                yield from routes(pattern.url_patterns)

    listed = [route.split()[1][1:] for route in ROUTES]
    for route in (
        *routes(get_resolver().url_patterns),
        *play.sockets,
        *scores.sockets,
        *races.sockets,
    ):
        pattern = route if route.startswith("^") else re.sub("<.*?>", "[^/]+", route)
        assert any(re.fullmatch(pattern, path) for path in listed), route


@pytest.mark.parametrize(
    ("origin", "status"),
    [("{own}", 101), ("http://127.0.0.1:1", 403), ("https://other.example", 403), ("null", 400)],
)
def test_only_the_sites_own_pages_open_a_socket(server, owner, origin, status):
    path = f"/ws/games/{owner.new_game()['id']}/"
    assert status_of(owner, "SOCKET", path, origin=origin.format(own=server.url)) == status
