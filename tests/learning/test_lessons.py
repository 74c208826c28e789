from concurrent.futures import ThreadPoolExecutor

import pytest

from games.deals.models import Deal
from games.engine.formats.layouts import read_layout, write_layout
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.engine.shared.views import position_of
from games.learning.lessons import first_deal
from games.learning.lessons.course import LESSONS
from games.learning.lessons.first_deal import DEALS
from games.solver import api as solver
from tests.harness.games import game_at, ranked_win
from tests.harness.lines import win
from tests.harness.positions import ONE_MOVE_FROM_STUCK, THE_LOSING_MOVE
from tests.learning.test_positions import ENDGAME

OFFER = "Learn to play in five minutes"
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: str(lesson.title))


def endings(position, task, cards):
    """Where every way through a task ends. At each point, a click must be able to go on."""
    if not cards:
        return {position}
    options = rules.options(position)
    legal = [Move(card, to) for card in cards for to in options.legal.get(card, [])]
    asked = [move for move in legal if move.to in task.moves[move.card]]
    assert any(rules.destination(options, card) == to for card, to in asked)
    for card in {move.card for move in asked}:
        parents = [to for to in options.legal[card] if to.isdigit() and position.cards_in(to)]
        assert len(parents) < 2 or set(parents) <= set(task.moves[card])
    return {
        end
        for move in asked
        for end in endings(rules.play(position, move, task.autoplay)[0], task, cards - {move.card})
    }


@each_lesson
def test_a_lesson_has_one_whole_deck(lesson):
    position = position_of(lesson.start)
    assert read_layout(write_layout(position)) == position


@each_lesson
def test_every_way_through_a_lesson_works_by_clicks_and_leaves_a_win(lesson):
    positions = {position_of(lesson.start)}
    for task in lesson.tasks:
        positions = {end for each in positions for end in endings(each, task, set(task.moves))}
    assert {solver.verdict(position) for position in positions} == {"winnable"}
    if lesson in (LESSONS[0], LESSONS[-1]):
        assert all(position.is_won for position in positions)


@pytest.mark.parametrize("number", DEALS)
def test_the_whole_deal_is_very_easy_and_outside_the_catalogue(server, number):
    _, rating, par, *_ = solver.appraise(deal(number))
    assert rating >= 95
    assert par <= 25
    assert not Deal.objects.filter(pk=number).exists()


def test_the_deal_is_untimed_practice_that_resumes_on_any_device(owner, device, player):
    owner.request("PATCH", "me/preferences/", {"time_limit": True})
    state = owner.post("lessons/deal/")
    assert (state["deal"], state["difficulty"]) == (DEALS[0], "easy")
    assert (state["practice"], state["time_limit_ms"]) == ("It is a lesson.", None)
    other = device(player)
    assert other.post("lessons/deal/")["id"] == state["id"]
    assert "first-deal.js" in other.request("GET", "/").text


def test_it_is_offered_until_a_first_win(device):
    visitor = device()
    assert OFFER in visitor.request("GET", "/").text
    state = visitor.post("lessons/deal/")
    assert OFFER in visitor.request("GET", "/home/").text
    win(visitor.sit(state))
    assert OFFER not in visitor.request("GET", "/home/").text


def test_winning_an_endgame_is_not_a_first_win(owner):
    win(owner.sit(owner.post("games/", layout=ENDGAME)))
    assert OFFER in owner.request("GET", "/home/").text


def test_devices_that_ask_at_once_get_one_game(player, device):
    with ThreadPoolExecutor() as pool:
        devices = [device(player) for _ in range(4)]
        assert len(set(pool.map(lambda each: each.post("lessons/deal/")["id"], devices))) == 1


def test_it_leaves_a_streak_and_its_open_hand_alone(owner):
    ranked_win(owner)
    hand = owner.sit(owner.new_game(difficulty="easy"))
    hand.do("move", card=next(iter(hand.state["legal"])))
    win(owner.sit(owner.post("lessons/deal/")))
    stake = owner.get(f"games/{hand.state['id']}/streak/")
    assert (stake["streak"], stake["at_stake"]) == (1, True)


def test_a_deal_that_is_in_the_catalogue_is_passed_over(player, monkeypatch):
    monkeypatch.setattr(first_deal, "DEALS", (617, *DEALS))
    assert first_deal.play(player).deal_id == DEALS[0]


@pytest.mark.parametrize("reason", ["lesson", "chosen"])
def test_only_a_lessons_outlook_lists_the_losing_moves(owner, player, reason):
    state = game_at(player, ONE_MOVE_FROM_STUCK, opened_as=reason, practice=reason)
    legal = rules.options(ONE_MOVE_FROM_STUCK).legal
    losing = {Move(*move) for move in owner.post(f"games/{state['id']}/outlook/")["losing"]}
    proved = {
        Move(card, to)
        for card, piles in legal.items()
        for to in piles
        if solver.verdict(rules.play(ONE_MOVE_FROM_STUCK, (card, to), True)[0]) == "unwinnable"
    }
    assert Move(**THE_LOSING_MOVE) in proved
    assert losing == (proved if reason == "lesson" else set())
