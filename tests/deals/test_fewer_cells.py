import pytest

from games.deals import curating
from games.deals.catalogue import load_catalogue
from games.deals.importing.files import Unreadable
from games.deals.importing.orders import Details, Order
from games.deals.importing.previews import make_plan
from games.deals.models import LEVEL_WITH_CELLS, Deal
from games.play import deal_results
from games.play.models import GameRecord
from games.races import rooms
from games.races.models import Race
from tests.deals.fixtures import DEALS, NEW, line_wins_in_par, make_deal
from tests.harness.games import age
from tests.harness.lines import win


def shipped(level):
    return Deal.objects.filter(level=level, status="rotation").order_by("number").first()


def test_each_level_has_deals_to_rotate_and_to_play_offline(owner):
    hands = owner.get("offline/hands/")
    for cells, level in LEVEL_WITH_CELLS.items():
        deals = Deal.objects.filter(level=level, verdict="winnable", par__gt=0)
        assert deals.filter(status="rotation").count() >= 1000
        assert deals.filter(status="reserve", pk__in=hands[level]).count() == 75
        state = owner.new_game(cells=cells)
        assert (len(state["cells"]), state["difficulty"], state["ranked"]) == (cells, level, True)


def test_a_hand_with_two_cells_is_hinted_won_and_listed(owner, player):
    first = age(owner.new_game(cells=2), 300)
    hinted = owner.send(first, "hint")["game"]
    assert hinted["advice"]["verdict"] == "winnable"
    won = win(owner.sit(age(owner.new_game(cells=2, replaces=first["id"]), 120)))
    par = Deal.objects.get(pk=won["deal"]).par
    assert owner.get("leaderboards/2cells/")["me"]["over_par"] == won["moves"] - par
    assert owner.get("leaderboards/2cells/?by=streak")["me"]["streak"] == 1
    assert owner.get("me/statistics/")["2cells"]["ranked"] == {"played": 1, "won": 1}
    assert owner.get(f"games/{won['id']}/analysis/")["par"] == par
    assert "2 cells" in owner.request("GET", f"games/{won['id']}/export/").text
    assert "Two cells" in owner.request("GET", "/games/").text


def test_a_level_and_par_hold_only_with_the_deals_own_cells(owner):
    def dealt(game_id):
        game = GameRecord.objects.get(pk=game_id)
        return game.cells, game.level, game.par

    two = shipped("2cells")
    for number, cells, expected in (
        (two.number, 2, (2, "2cells", two.par)),
        (two.number, None, (4, "", None)),
        (two.number, 1, (1, "", None)),
        (617, 2, (2, "", None)),
    ):
        state = owner.new_game(deal=number, cells=cells)
        assert not state["ranked"]
        offline = state["id"].swapcase()
        opening = {"age_ms": 0, "deal": number, "cells": cells or 4}
        owner.post(
            "offline/games/",
            games=[{"id": offline, "version": 0, "elapsed_ms": 0, "opening": opening}],
        )
        restart = owner.new_game(replaces=state["id"])
        assert dealt(state["id"]) == dealt(offline) == dealt(restart["id"]) == expected
        owner.send(restart, "resign")
    deal_results.recount([two.number])
    lost = GameRecord.objects.filter(deal=two, cells=2, status__in=["lost", "won"])
    assert Deal.objects.get(pk=two.pk).played == lost.count()


def test_cells_must_agree_with_the_rest_of_a_wish(owner):
    for wish in ({"cells": 4}, {"cells": 0}, {"cells": 2, "difficulty": "easy"}):
        assert owner.request("POST", "games/", wish).status_code == 400, wish


def test_a_race_is_dealt_with_its_levels_cells(owner, stranger):
    race = owner.post("races/", difficulty="3cells")["id"]
    stranger.post(f"races/{race}/join/")
    owner.post(f"races/{race}/start/")
    Race.objects.filter(pk=race).update(starts_at=Race.objects.get(pk=race).active_at)
    rooms.deal_if_due(race)
    games = GameRecord.objects.filter(contest=f"race:{race}")
    assert list(games.values_list("cells", "level", "practice")) == [(3, "3cells", "")] * 2


def test_a_number_that_an_admin_added_stays_an_ordinary_deal(catalogue):
    number = Deal.objects.filter(level="1cell", games=None).latest("number").number
    Deal.objects.filter(pk=number).delete()
    make_deal(number)
    assert load_catalogue() == 0
    assert Deal.objects.filter(pk=number, level="easy", par=30, shipped=False).delete()[0]
    assert load_catalogue() == 1


def test_an_admin_manages_them_within_their_level(admin):
    deal = shipped("2cells")
    assert line_wins_in_par(deal)
    assert str(deal.number) in admin.request("GET", f"{DEALS}?level__exact=2cells").text
    assert "?cells=2" in admin.request("GET", f"{DEALS}{deal.pk}/change/").text
    assert (
        "moves=2+cells" in admin.request("GET", f"{DEALS}{deal.pk}/solution/").headers["location"]
    )
    admin.submit(f"{DEALS}{deal.pk}/change/", name="Tight", level="2cells", status="retired")
    assert Deal.objects.filter(pk=deal.pk, name="Tight", status="retired").exists()
    assert curating.objection(deal, {"level": "easy"}) == "cells"
    assert curating.objection(shipped("easy"), {"level": "1cell"}) == "cells"
    order = Order()
    order.add(range(NEW, NEW + 1), Details(level="1cell"))
    with pytest.raises(Unreadable, match="rated with four free cells"):
        make_plan(order)
