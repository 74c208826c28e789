import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.engine.formats.notation import write_line
from games.engine.shared import rules
from games.engine.shared.move import Move
from games.engine.shared.rules.dealing import deal
from games.solver import api
from tests.harness.browser import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.harness.lines import play, sloppy_win
from tests.harness.positions import ONE_MOVE_FROM_STUCK
from tests.learning.test_par import catalogued

TO_CELLS = (Move("2H", "a"), Move("9C", "b"), Move("6C", "c"))


def test_a_lost_game_is_analysed_and_its_mistake_tried_again(window, owner, player):
    socket = owner.sit(owner.new_game(deal=1, autoplay=False))
    play(socket, (Move("TC", "a"),))
    socket.do("undo")
    game = play(socket, (*TO_CELLS, Move("6S", "d")))
    table = window(player).open(f"/games/{game['id']}/")
    page = table.page
    table.button("Menu").click()
    table.button("Give up").click()
    page.locator("#message").get_by_role("button", name="Give up").click()
    page.get_by_role("link", name="Analysis").click()

    expect(page.locator("#comment-better")).to_contain_text("Better:")
    analysis = owner.get(f"games/{game['id']}/analysis/")["moves"]
    marks = [number for number, move in enumerate(analysis, 1) if move["mark"]]
    table.expect_moves(marks[0] - 1)
    expect(page.locator("#graph .badge")).to_have_count(len(marks))
    page.get_by_role("button", name="Move 4 lost the game").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)
    better = analysis[3]["advice"]["move"]
    expect(page.locator(".card.hinted")).to_have_attribute("data-card", better[0])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#comment-text")).to_have_text("No win is left from here.")
    graph = table.box("#graph")
    page.mouse.click(graph["x"] + 1, graph["y"] + graph["height"] - 2)
    table.expect_position(deal(1))
    table.button("More").click()
    page.get_by_label("Show moves taken back").check()
    table.button("Next").click()
    expect(page.locator("#comment-title")).to_have_text("Later taken back")

    table.button("Learn from your mistakes").click()
    for _ in marks[1:]:
        table.button("Skip").click()
    table.expect_position(ONE_MOVE_FROM_STUCK)
    expect(page.locator(".card.hinted")).to_have_count(0)
    table.rest()
    table.click("6S")
    expect(page.locator("#comment-text")).to_contain_text("leaves no win")
    expect(page.locator("#comment-title")).to_have_text("Move 4 lost the game")
    table.rest()
    table.drag(*better)
    expect(page.locator("#comment-title")).to_have_text("Good move")
    table.button("Finish").click()
    expect(page.locator("#comment-title")).to_contain_text(f"1 of {len(marks)}")


def test_a_pasted_line_is_analysed_at_one_press_and_par_is_watched(window, owner):
    table = window(screen=PHONE).open("/replay/?deal=1&moves=3a+2b+5c+1d")
    table.button("Analyse").tap()
    expect(table.page.locator("#comment-better")).to_be_in_viewport()
    table.button("More").tap()
    table.page.get_by_label("Speed").select_option("4")
    table.button("Watch par").tap()
    expect(table.page.locator("#comment-title")).to_have_text("Par")
    expect(table.page.locator("#moves")).not_to_have_text("0")
    table.button("End").tap()
    par = owner.post("analyses/par/", line={"deal": 1, "moves": ""})["line"]
    table.expect_moves(len(par))
    assert table.position().is_won
    table.button("Back to the game").tap()
    assert not rules.is_trivial(table.position())


def test_par_and_the_costs_in_the_list_add_up_to_a_win(window):
    start = deal(number := 3_000_200)
    moves = sloppy_win(start, random.Random(1), 8)
    table = window().open(f"/replay/?deal={number}&moves={write_line(start, moves)}")
    table.button("Analyse").click()
    total = table.page.locator("#sum")
    expect(total).to_contain_text(f"= {len(moves)} moves")
    par, *terms, _ = numbers_in(total.inner_text())
    expect(total).to_contain_text(f"Par {par} + {terms[0]} wasted")
    listed = numbers_in(" ".join(table.page.locator("#move-list .badge").all_inner_texts()))
    assert sum(terms) == sum(listed) == len(moves) - par
    expect(table.page.locator("#par")).to_have_text(f"Par {par}")


@pytest.mark.parametrize(
    ("screen", "proved", "name", "remark"),
    [
        (PHONE, True, "Proved par", "It is proved that no win is shorter."),
        (PHONE_SIDEWAYS, False, "Par", "A shorter win may exist."),
    ],
    ids=["upright", "sideways"],
)
def test_a_phone_shows_the_sum_and_then_only_par_and_the_way_back(
    window, screen, proved, name, remark
):
    line = api.appraise(start := deal(number := 3_000_200)).moves
    moves = write_line(start, sloppy_win(start, random.Random(1), 8))
    with catalogued(number, line, proved=proved):
        table = window(screen=screen).open(f"/replay/?deal={number}&moves={moves}")
        page, total = table.page, table.page.locator("#sum")
        table.button("Analyse").tap()
        expect(total).to_be_in_viewport(ratio=0.9)
        expect(total).to_contain_text(f"{name} {len(line)} + ")
        expect(page.locator("#par")).to_have_text(f"{name} {len(line)}")
        table.button("More").tap()
        table.button("Watch par").tap()
        expect(page.locator("#comment-text")).to_contain_text(remark)
    expect(table.button("Back to the game")).to_be_in_viewport(ratio=0.9)
    of_the_game = page.locator("#summary, #graph, #sum, #move-list").filter(visible=True)
    expect(of_the_game).to_have_count(0)
    table.button("End").tap()
    table.button("Back to the game").tap()
    expect(of_the_game).to_have_count(4)
    expect(total).to_be_in_viewport(ratio=0.9)


def numbers_in(text):
    return [int(f"{sign and '-'}{digits}") for sign, digits in re.findall(r"(−?)\s?(\d+)", text)]


def test_the_better_line_is_finished_with_autoplay_off(window):
    table = window().open("/replay/?moves=Deal+1,+autoplay+off+3a+2b+5c+1d")
    table.button("Analyse").click()
    expect(table.page.locator("#par")).to_contain_text("with autoplay on")
    table.button("Watch it win").click()
    table.button("End").click()
    expect(table.page.locator('[data-in="h"]')).to_have_count(52)


def with_five_close_marks(window, screen=DESKTOP):
    """Moves 2 to 6 of a long game."""

    def mark(route):
        analysis = route.fetch().json()
        marked = next(move for move in analysis["moves"] if move["mark"])
        moves = [move | {"mark": None} for move in analysis["moves"]]
        moves[1:6] = [marked | {"cost": 12}] * 5
        route.fulfill(json=analysis | {"moves": moves})

    table = window(screen=screen).open(f"/replay/?deal=1&moves=3a{'+ab+ba' * 30}")
    table.page.route("**/analyses/", mark)
    table.button("Analyse").click()
    expect(table.page.locator("#graph .badge")).to_have_count(5)
    return table


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_close_marks_do_not_hide_each_other(window, screen):
    page = with_five_close_marks(window, screen).page
    boxes = [badge.bounding_box() for badge in page.locator("#graph .badge").all()]
    assert boxes[0]["x"] >= page.locator("#analysis").bounding_box()["x"]
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))


def test_a_laptop_shows_seven_rows_of_moves(window):
    table = with_five_close_marks(window)
    assert table.box("#move-list")["height"] >= 7 * table.box("#move-list li >> nth=0")["height"]


def test_a_double_click_in_a_lesson_takes_one_step(window):
    table = with_five_close_marks(window)
    title = table.page.locator("#comment-title")
    table.button("Learn from your mistakes").click()
    table.button("Skip").dblclick()
    expect(title).to_contain_text("Move 3 ")
    table.button("Show the answer").click()
    table.button("Next mistake").dblclick()
    expect(title).to_contain_text("Move 4 ")
    expect(table.page.locator("#comment-better")).to_be_empty()
