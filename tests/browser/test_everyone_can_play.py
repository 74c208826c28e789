from typing import get_args, get_type_hints

import pytest
from playwright.sync_api import expect

from games.engine.formats.notation import write_line
from games.engine.shared import rules
from games.engine.shared.rules.dealing import deal
from games.players.preferences import Preferences
from tests.harness.browser import DESKTOP, PHONE
from tests.harness.games import arrange, game_at
from tests.harness.lines import winning_line
from tests.harness.server import ROOT
from tests.harness.tour import tour

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
THEMES = get_args(get_type_hints(Preferences)["theme"])
# Between them, these use every colour on every ground.
IN_EVERY_THEME = {
    "/",
    "/daily/",
    "/races/{race}/",
    "/games/{won}/",
    "#message",
    "#menu",
    "#outcome",
}
RUN_AXE = """async ([theme, runOnly]) => {
  document.documentElement.dataset.theme = theme;
  // axe passes over text on a gradient, so the felt is given its lightest shade throughout.
  document.body.style.background = "var(--felt)";
  const options = { resultTypes: ["violations"], ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => [theme, id, nodes[0].html]);
}"""


def test_a_whole_game_is_won_by_typed_notation(table):
    table.page.keyboard.type(write_line(deal(1), winning_line(table.state())) + " ")
    expect(table.page.get_by_role("heading", name="You won!")).to_be_focused()


def test_a_whole_game_is_won_by_arrow_keys(table):
    keys, position, across = table.page.keyboard, deal(1), 0
    keys.press("ArrowDown")

    def go_to(pile, cards_above=0):
        nonlocal across
        target = "12345678".find(pile) if pile.isdigit() else "abcdh".index(pile)
        keys.press("ArrowDown")
        for _ in range((target - across) % 8 or 8):
            keys.press("ArrowRight")
        across = target
        height = max(1, len(position.columns[target]))
        for _ in range(cards_above if pile.isdigit() else height):
            keys.press("ArrowUp")

    for move in winning_line(table.state()):
        source, run = position.locate(move.card)
        go_to(source, len(run) - 1)
        keys.press("Space")
        go_to(move.to)
        keys.press("Space")
        position = rules.play(position, move, autoplay=True)[0]
        table.expect_position(position)
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


@pytest.mark.parametrize(("typed", "moved"), [("18v2", 2), ("18\n", 3), ("18 ", 1)])
def test_a_run_into_an_empty_column_takes_a_length(window, player, typed, moved):
    game = game_at(player, arrange("KD 9S 8H 7S", "KC", rest_in=2))
    table = window(player).open(f"/games/{game['id']}/")
    table.page.keyboard.type(typed)
    table.expect_moves(1)
    assert len(table.position().columns[7]) == moved


def test_keys_are_listed_and_pick_out_a_rank_or_suit(table):
    keys, found = table.page.keyboard, table.page.locator(".found")
    for typed, count in (("/a", 4), ("/h", 13), ("/t", 4)):
        keys.type(typed)
        expect(found).to_have_count(count)
    keys.press("Escape")
    expect(found).to_have_count(0)
    keys.type("?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_cards_and_empty_piles_have_names_and_moves_are_announced(table):
    page = table.page
    for name in (
        "jack of diamonds, column 1, under 6",
        "free cell b, empty",
        "hearts foundation, empty",
    ):
        expect(table.button(name)).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(table.button("6 of spades, column 1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("6 of spades to free cell a.")
    expect(table.button("6 of diamonds, column 1")).to_be_focused()


def test_axe_finds_nothing_on_any_page_in_any_theme(window, device):
    found = []
    for name, page in tour(window, device):
        if page.evaluate("!window.axe"):
            page.evaluate(AXE.read_text())
        faults = page.evaluate(RUN_AXE, [THEMES[0], None])
        for theme in THEMES[1:] if name in IN_EVERY_THEME else ():
            faults += page.evaluate(RUN_AXE, [theme, ["color-contrast", "link-in-text-block"]])
        if name in ("#message", "#menu", "#outcome"):
            page.set_viewport_size(PHONE["viewport"])
            faults += page.evaluate(RUN_AXE, [THEMES[0], None])
            page.set_viewport_size(DESKTOP["viewport"])
        found += [(name, *fault) for fault in faults]
    assert not found, "\n".join(map(str, found))
