"""A browser that has seen any page can post, and one whose token is refused can try again."""

import pytest

from games.players.models import Player


@pytest.mark.parametrize(
    "path", ["/", "/leaderboards/", "/races/", "/games/", "/api/v1/docs/", "/nothing/"]
)
def test_any_page_lets_a_visitor_play(device, path):
    visitor = device()
    visitor.http.cookies.clear()
    assert {"csrftoken", "visitor"} <= set(visitor.request("GET", path).cookies)
    assert visitor.new_game()["deal"] == 1


@pytest.mark.parametrize(
    "path", ["/service-worker.js", "/manifest.webmanifest", "/healthz", "leaderboards/easy/"]
)
def test_what_is_not_a_page_sets_no_cookie(device, path):
    visitor = device()
    visitor.http.cookies.clear()
    response = visitor.request("GET", path)
    assert (response.status_code, list(response.cookies)) == (200, [])


@pytest.mark.parametrize("cookie", [None, "damaged"])
def test_a_call_refused_for_its_token_works_the_second_time(owner, player, cookie):
    def press():
        return owner.request("POST", "games/", {"deal": 1}, headers={"Idempotency-Key": "a"})

    owner.http.cookies.delete("csrftoken")
    if cookie:
        owner.http.cookies.set("csrftoken", cookie, "127.0.0.1")
    refused = press()
    assert (refused.status_code, refused.json()["code"]) == (403, "csrf")
    assert not player.games.exists()
    assert press().status_code == press().status_code == 201
    assert player.games.count() == 1


def test_a_refusal_keeps_the_token_that_other_tabs_hold(owner):
    token = owner.http.cookies["csrftoken"]
    refused = owner.request("POST", "games/", {"deal": 1}, headers={"X-CSRFToken": "x" * 32})
    assert (refused.json()["code"], refused.cookies["csrftoken"]) == ("csrf", token)


def test_another_site_cannot_replace_the_cookie(device):
    visitor, before = device(), Player.objects.count()
    visitor.http.cookies.clear()
    elsewhere = {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
    for path in ("games/", "/accounts/logout/"):
        refused = visitor.request("POST", path, {"deal": 1}, headers=elsewhere)
        assert (refused.status_code, list(refused.cookies)) == (403, [])
    assert Player.objects.count() == before
