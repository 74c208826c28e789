"""Rate limits on two processes that share Redis, behind one proxy."""

import time
from contextlib import ExitStack

import pytest
from django.test import RequestFactory
from websockets.exceptions import InvalidStatus

from games.runtime import limits
from games.runtime.cache import SharedCache
from tests.harness.accounts import make_player
from tests.harness.server import Server
from tests.harness.services import Redis


@pytest.fixture(scope="module")
def pair(_running_server):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        settings = {"FREECELL_RATE_LIMITS": "on", "FREECELL_PROXIES": "1", "REDIS_URL": redis.url}
        yield redis, [stack.enter_context(Server(**settings)) for _ in range(2)]


@pytest.fixture
def spend_all(pair, settings):
    """Uses up a limit from this third process, in this window and the next."""
    settings.REDIS_URL = pair[0].url
    cache = SharedCache(pair[0].url, {"OPTIONS": {}})

    def spend(limit, who):
        for seconds in (0, limit.seconds):
            cache.set(limit.key(who, time.time() + seconds), limit.most)

    return spend


def via(address):
    return {"headers": {"X-Forwarded-For": address}}


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "198.51.100.7", "127.0.0.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7", "203.0.113.9"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::1234", "2001:db8::"),
    ],
)
def test_proxies_are_counted_from_the_right(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert limits.client_address(RequestFactory().get("/", **via(forwarded))) == address


def test_guests_are_limited_by_address_and_a_forged_hop_does_not_help(pair, device, spend_all):
    spend_all(limits.GUESTS, "198.51.100.1")

    def new_guest(server, address):
        return device(on=server).request("POST", "games/", {"deal": 1}, **via(address))

    for server in pair[1]:
        refused = new_guest(server, "203.0.113.9, 198.51.100.1")
        assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
        assert new_guest(server, "198.51.100.2").status_code == 201


@pytest.mark.parametrize("redis_answers", [True, False])
def test_a_crowd_is_counted_together_and_each_in_turn(pair, settings, redis_answers, monkeypatch):
    monkeypatch.setattr(SharedCache, "_down_until", 0 if redis_answers else float("inf"))
    settings.REDIS_URL, settings.RATE_LIMITS = pair[0].url, True
    backend = {"BACKEND": "games.runtime.cache.SharedCache", "LOCATION": pair[0].url, "OPTIONS": {}}
    settings.CACHES = {"default": backend}

    refusals = limits.Limit(f"Too many {redis_answers}.", 2, 10**9).charge_each(list("abaab"))

    assert [bool(refusal) for refusal in refusals] == [False, False, False, True, False]


def test_new_games_are_counted_across_processes(pair, device, player):
    clients = [device(player, on=server) for server in pair[1]]
    started = 0
    while clients[started % 2].request("POST", "games/", {"deal": 1}).status_code == 201:
        started += 1
        assert started <= 2 * limits.NEW_GAMES.most
    assert started >= limits.NEW_GAMES.most


def test_hints_and_sockets_are_limited_for_each_player(pair, device, player, spend_all):
    client = device(player, on=pair[1][0])
    seated = client.sit(client.new_game(difficulty="easy"))
    spend_all(limits.SOLVER, player.pk)
    reply = seated.send("hint")
    assert (reply["code"], reply["game"]["ranked"]) == ("rate_limited", True)
    spend_all(limits.SOCKETS, player.pk)
    with pytest.raises(InvalidStatus):
        client.sit(seated.state)


def test_a_held_undo_key_passes_and_a_flood_does_not(pair, device, player):
    client = device(player, on=pair[1][0])
    seated = client.sit(client.new_game())
    for index in range(2200):
        seated.write({"id": str(index), "version": 0, "type": "undo"})
    codes = [seated.receive()["code"] for _ in range(2200)]
    assert codes.index("rate_limited") >= limits.COMMANDS.most


def test_guessing_an_admins_password_is_limited_across_processes(pair, device):
    admin = make_player(is_staff=True, password="pbkdf2_sha256$1$salt$hash")
    assert "/accounts/login/" in device().request("GET", "/admin/login/").headers["Location"]
    pages = (
        device(on=pair[1][attempt % 2])
        .submit("/accounts/login/", login=admin.username, password="guess")
        .text
        for attempt in range(21)
    )
    # More than 10 only if the limit's window turned meanwhile.
    assert next(count for count, page in enumerate(pages) if "Too many" in page) >= 10
