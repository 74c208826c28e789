from urllib.parse import urlencode

from playwright.sync_api import expect

from games.engine.formats.layouts import write_layout
from games.engine.shared.rules.dealing import deal
from tests.harness.browser import PHONE
from tests.harness.games import arrange, ranked_win
from tests.harness.lines import any_move, position_of

CARDS = [card for column in deal(617).columns for card in column]


def solve_page(table, query=""):
    table.page.goto(f"/solve/{query}")
    expect(table.page.locator("#pad button")).to_have_count(52)
    return table.page


def test_a_deal_is_typed_in_102_keys_and_watched(table):
    page = solve_page(table)
    page.keyboard.type("".join(CARDS[:51]).lower())
    expect(page.locator("#layout")).to_have_value(write_layout(deal(617)).strip())
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Yes.", timeout=60_000)
    page.reload()
    page.get_by_role("link", name="Watch it win").click()
    expect(page.locator("#summary")).to_contain_text("won")
    expect(page.locator("#moves")).not_to_have_text("0")


def test_a_deal_is_tapped_in_51_presses_and_mistakes_are_corrected(window):
    table = window(screen=PHONE)
    page = solve_page(table)

    def tap(*cards):
        for card in cards:
            page.locator(f"[data-key='{card}']").tap(force=True)

    tap(CARDS[1], CARDS[0], CARDS[0])
    expect(page.locator("#message")).to_contain_text("already")
    tap(CARDS[9])
    table.button("Undo").tap()
    page.reload()
    table.card(CARDS[1]).tap(position={"x": 10, "y": 5})
    tap(CARDS[0], *CARDS[2:51])
    assert table.box("#ready")["y"] == table.box("#undo")["y"]
    expect(page.locator("#layout")).to_have_value(write_layout(deal(617)).strip())


def test_a_game_in_progress_is_entered_and_played(table):
    page = solve_page(table)
    page.get_by_label("Free cells").select_option("2")
    page.locator("#table").focus()
    page.keyboard.type("qs ks\nqh kh\n")
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    page.keyboard.type("kd" + "kc qd js 10h")
    # The last card has gone home, but belongs in a column.
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.keyboard.type("jh\n")
    table.button("Play from here").click(timeout=60_000)
    page.wait_for_url("**/games/*/")
    table.wait_for_cards()
    assert table.state()["cells"] == [None, "KD"]
    assert table.position().columns == arrange("QS KS", "QH KH", "JH", cells="KD").columns
    expect(page.locator("#deal-link")).to_have_text("Pasted layout")


def test_a_link_costs_no_ranked_game_and_a_streak_is_asked_about(table, owner):
    ranked_win(owner)
    socket = owner.sit(owner.new_game(difficulty="easy"))
    state = socket.do("move", **any_move(socket.state))
    layout = write_layout(position_of(state))
    table.page.goto(f"/replay/?{urlencode({'deal': layout, 'moves': ''})}")
    expect(table.page.locator("#paste-error")).to_contain_text("ends your streak")
    page = solve_page(table, f"?{urlencode({'layout': layout})}")
    expect(page.locator("#fault")).to_contain_text("ends your streak")
    table.button("Find out").click()
    expect(page.locator("#fault")).to_contain_text("ends your streak")
    assert owner.get(f"games/{state['id']}/")["ranked"]
    table.button("Find out anyway").click()
    expect(page.locator("#unranked")).to_be_visible(timeout=60_000)
    socket.wait_for(ranked=False)
