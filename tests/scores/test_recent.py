import random
import re

import pytest

from games.engine.formats.numbers import PASTED_NUMBERS
from games.scores.hands import numbered
from games.scores.hands.recent import split
from tests.harness.lines import win
from tests.harness.mistakes import lose_deal_one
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


def chosen(deal, status="won", seconds=100, opened_as="chosen", **fields):
    given = {"deal_id": deal, "opened_as": opened_as, "practice": opened_as, "moves": 50, "par": 40}
    return status, seconds, given | fields


def test_deals_by_number_are_compared_and_open_first_if_played_last(owner, player):
    by_number = [chosen(100 + place, seconds=200 if place < 20 else 100) for place in range(40)]
    played(player, *hands(1, 500), *by_number)
    page = page_of(owner)
    assert 'aria-current="true">By number' in page
    assert rows_in(page)[1] == "Time to win 3:20.0 better 1:40.0"
    assert page.count("<polyline") == 4
    assert rows_in(page_of(owner, "?level=easy"))[1] == "Time to win 8:20.0"
    player.games.filter(opened_as="chosen").update(moved_at="2020-01-01T00:00Z")
    assert 'aria-current="true">Easy' in page_of(owner)
    assert 'aria-current="true">By number' in page_of(owner, "?level=numbered")


def test_by_number_is_not_offered_without_such_a_hand(owner, player):
    played(player, *hands(1, 500))
    assert "By number" not in page_of(owner, "?level=numbered")
    assert owner.get("me/statistics/")["numbered"]["recent"] is None


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        (
            [chosen(1, "lost", 10, undos=1), chosen(1, opened_as="seen", undos=2)],
            (1, 1, 110_000, 3),
        ),
        ([chosen(1, "lost", 10), chosen(2, "lost"), chosen(1)], (2, 1, 110_000, 0)),
        ([chosen(1), chosen(1, opened_as="seen"), chosen(1)], (2, 2, 100_000, 0)),
        ([chosen(1, practice="helped")], (1, 0, None, 0)),
        ([chosen(1, hinted_at="2020-01-01T00:00Z")], (1, 0, None, 0)),
        ([chosen(1, "abandoned"), chosen(1, "playing", opened_as="seen", ended_at=None)], None),
        ([chosen(1, "abandoned", moved_at=None)], None),
        ([chosen(1, cells=3), chosen(2, opened_as="seen")], None),
        ([chosen(11982, "lost", unwinnable=True), chosen(PASTED_NUMBERS[0])], None),
    ],
)
def test_what_makes_a_hand_by_number(owner, player, games, expected):
    played(player, *games)
    recent = owner.get("me/statistics/")["numbered"]["recent"]
    names = ("played", "won", "median_ms", "undos")
    assert (recent and tuple(recent["last"][name] for name in names)) == expected


def test_a_real_restart_stays_in_its_hand_by_number(owner):
    lost = lose_deal_one(owner)
    with owner.sit(owner.new_game(replaces=lost["id"])) as socket:
        win(socket)
    last = owner.get("me/statistics/")["numbered"]["recent"]["last"]
    assert (last["played"], last["won"]) == (1, 1)


def test_only_the_latest_games_are_searched_for_hands_by_number(player, monkeypatch):
    monkeypatch.setattr(numbered, "GAMES_SEARCHED", 3)
    played(player, *map(chosen, range(1, 6)))
    assert numbered.by_number(player).last.played == 3


def test_groups_keep_every_item_in_order_and_are_nearly_equal():
    chance = random.Random(1)
    for _ in range(200):
        items, most = list(range(chance.randrange(1, 300))), chance.randrange(1, 50)
        groups = split(items, most)
        assert [item for group in groups for item in group] == items
        assert len(groups) == min(most, len(items))
        assert max(map(len, groups)) - min(map(len, groups)) <= 1
