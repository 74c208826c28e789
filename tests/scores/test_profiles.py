"""A player's public page."""

import re

from games.scores.models import Result, StruckPlayer
from tests.harness.accounts import make_player


def games_on(page):
    return set(re.findall(r'href="/games/(\w+)/"', page))


def test_a_name_on_a_board_leads_to_listed_wins_and_nothing_else(device, enter):
    player = make_player(username=f"Zoë+{make_player().pk}", email="zoe@private.example")
    listed = {enter(player, seconds=50, moves=60), enter(player, seconds=70, moves=40)}
    Result.objects.filter(pk=enter(player, seconds=90)).update(standing="held")
    device(player).new_game(deal=424242)
    visitor = device()
    board = visitor.request("GET", "/leaderboards/easy/").text
    (link,) = re.findall(r'href="(/players/[^"]+)"', board)
    page = visitor.request("GET", link).text
    assert games_on(page) == listed
    figures = re.findall(r"<dt>(.*?)</dt><dd>(?:<a .*?>)?([^<]*)", page)
    assert dict(figures).items() >= {
        ("Ranked wins", "2"),
        ("Rank by time", "1"),
        ("Best time", "0:50.0"),
        ("Best to par", "−5"),
    }
    assert not re.search("private.example|424242", page)

    StruckPlayer.objects.create(player=player)
    page = visitor.request("GET", link).text
    assert (games_on(page), "struck" in page) == (set(), False)


def test_only_an_account_has_a_page(device):
    for name in (make_player(is_guest=True).username, "nobody at all", "%00"):
        assert device().request("GET", f"/players/{name}/").status_code == 404
