import re

import pytest

from games.deals import flags
from games.deals.admin import listing
from games.deals.models import Deal
from games.play.deal_results import count_recent_games
from tests.deals.fixtures import DEALS, NEW, finish_games, make_deal

FIRST = NEW + 1000


def listed(admin, query):
    page = admin.request("GET", f"{DEALS}?{query}").text
    return [int(number) for number in re.findall(r'name="_selected_action" value="(\d+)"', page)]


def test_results_count_ended_games_that_were_tried_from_the_start(catalogue):
    number = make_deal(NEW + 2000).number
    finish_games(number, [60, 100, 400], lost=1)
    finish_games(number, lost=3, moved_at=None)
    finish_games(number, [5], practice="midway")
    finish_games(number, lost=1, ended_at=None)
    results = Deal.objects.filter(pk=number).values_list("played", "win_rate", "median_ms")
    count_recent_games()
    assert results.get() == (4, 75, 100_000)
    finish_games(number, [200])
    count_recent_games()
    assert results.get() == (5, 80, 150_000)


def test_the_list_filters_searches_and_sorts(admin):
    played = {"played": 20, "median_ms": 90_000}
    make_deal(FIRST, rating=99, par=25, proved=True, name="Über", note="Ann’s favourite")
    make_deal(FIRST + 1, rating=90, win_rate=49, **played)
    make_deal(FIRST + 2, rating=5, par=55, level="hard", status="retired", win_rate=76, **played)
    make_deal(FIRST + 3, rating=80, played=19, win_rate=0)
    expected = {
        "level__exact=hard": [2],
        "status=rotation": [0, 1, 3],
        "status=retired": [2],
        "results=flagged": [1, 2],
        "results=harder": [1],
        "kind=annotated": [0],
        "rating=90": [0, 1],
        "par=50": [2],
        "proved=yes": [0],
        "proved=no": [1, 2, 3],
        "win_rate=0": [3],
        "median_time=0": [1, 2],
        "o=5": [2, 3, 1, 0],
        "o=-6.5": [2, 3, 1, 0],
        "o=-9": [2, 1, 3],
        "o=10": [1, 2],
    }
    ours = f"q={FIRST}-{FIRST + 3}"
    found = {query: [n - FIRST for n in listed(admin, f"{ours}&{query}")] for query in expected}
    assert found == expected
    assert listed(admin, "q=FAVOURITE") == listed(admin, f"q=%23{FIRST}") == [FIRST]
    for term in ("über", f"Deal {FIRST}", f"{FIRST:,}"):
        assert listed(admin, f"q={term}") == [FIRST]
    assert listed(admin, f"q={FIRST + 1}-{2 * FIRST}") == [FIRST + 1, FIRST + 2, FIRST + 3]
    assert listed(admin, f"q={'9' * 30}") == []


@pytest.mark.parametrize("few", [0, 10**9])
def test_a_status_finds_the_same_deals_whether_they_are_few_or_many(server, monkeypatch, few):
    monkeypatch.setattr(listing, "_FEW_TO_SORT", few)
    chosen = listing.StatusFilter(None, {"status": ["reserve"]}, Deal, None)
    found = chosen.queryset(None, Deal.objects.all())
    assert found.count() == Deal.objects.filter(status="reserve").count() > 0


@pytest.mark.parametrize(
    ("level", "played", "win_rate", "flag"),
    [
        ("easy", 19, 0, None),
        ("easy", 20, 50, None),
        ("normal", 20, 24, "Plays harder"),
        ("normal", 20, 91, "Plays easier"),
        ("hard", 20, 75, None),
        ("", 20, 0, None),
    ],
)
def test_a_flag_needs_enough_games_and_a_wide_gap(level, played, win_rate, flag):
    assert flags.flag_of(Deal(level=level, played=played, win_rate=win_rate)) == flag
