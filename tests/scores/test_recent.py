import random
import re

import pytest

from games.scores.hands.recent import split
from tests.scores.test_record import played


def hands(count, seconds, moves=50, undos=0, status="won", level="easy"):
    return [(status, seconds, {"moves": moves, "par": 40, "undos": undos, "level": level})] * count


def page_of(client, query=""):
    return client.request("GET", f"/statistics/{query}").text


def rows_in(page):
    body = re.search(r"<tbody>(.*?)</tbody>", page, re.DOTALL)[1]
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in body.split("</tr>")[:-1]]


def test_the_last_twenty_hands_stand_beside_the_twenty_before(owner, player):
    earlier = hands(15, 200, moves=60, undos=2) + hands(5, 9, undos=6, status="lost")
    later = hands(20, 100, moves=38, undos=4)
    played(player, *hands(5, 999), *earlier, *later, *hands(1, 500, level="hard"))
    levels = owner.get("me/statistics/")
    recent = levels["easy"]["recent"]
    names = ("played", "won", "median_ms", "over_par", "undos")
    assert [recent["before"][name] for name in names] == [20, 15, 200_000, 20, 3]
    assert [recent["last"][name] for name in names] == [20, 20, 100_000, -2, 4]
    assert recent["before"]["last_at"] < recent["last"]["first_at"] < recent["last"]["last_at"]
    assert [group["played"] for group in recent["trend"]] == [5] * 9
    assert levels["normal"]["recent"] is None

    page = page_of(owner, "?level=easy")
    assert rows_in(page) == [
        "Hands won 75% better 100%",
        "Time to win 3:20.0 better 1:40.0",
        "Moves over par 20 better −2",
        "Undos a hand 3 worse 4",
    ]
    assert (page.count("<polyline"), page.count("<time")) == (4, 8)
    assert rows_in(page_of(owner))[1] == "Time to win 8:20.0"
    assert owner.request("GET", "/statistics/?level=nonsense").status_code == 400


@pytest.mark.parametrize(
    ("count", "words"),
    [(0, "Nothing to count yet"), (1, "Last hand"), (3, "27 more hands"), (25, "5 hands before")],
)
def test_a_few_hands_are_shown_but_not_judged(owner, player, count, words):
    played(player, *[hands(1, 300 - place)[0] for place in range(count)])
    page = page_of(owner)
    assert words in page
    assert 'class="better"' not in page


def test_losses_alone_have_no_time(owner, player):
    played(player, *hands(12, 50, status="lost"))
    assert rows_in(page_of(owner))[:3] == ["Hands won 0%", "Time to win –", "Moves over par –"]


def test_a_restart_adds_its_undos_and_its_time(owner, player):
    again = {"par": 40, "opened_as": "seen", "practice": "seen", "deal_id": 1}
    played(
        player,
        ("abandoned", 10, {"par": 40, "moves": 9, "undos": 1, "successor": f"b{player.pk}"}),
        (
            "abandoned",
            20,
            again | {"id": f"b{player.pk}", "undos": 2, "successor": f"c{player.pk}"},
        ),
        ("won", 30, again | {"id": f"c{player.pk}", "moves": 45, "undos": 4}),
    )
    last = owner.get("me/statistics/")["easy"]["recent"]["last"]
    assert (last["played"], last["median_ms"], last["over_par"], last["undos"]) == (1, 60_000, 5, 7)


def test_groups_keep_every_item_in_order_and_are_nearly_equal():
    chance = random.Random(1)
    for _ in range(200):
        items, most = list(range(chance.randrange(1, 300))), chance.randrange(1, 50)
        groups = split(items, most)
        assert [item for group in groups for item in group] == items
        assert len(groups) == min(most, len(items))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1
