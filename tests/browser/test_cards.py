"""What is printed on the cards."""

from playwright.sync_api import expect

from games.engine.shared.rules.cards import DECK, RANK

# For each card: its pips, those of them in the lower half, and those upside down.
COUNT_PIPS = """() => Object.fromEntries([...document.querySelectorAll(".card")].map((card) => {
  const { y, height } = card.getBoundingClientRect();
  const pips = [...card.querySelectorAll(".pip")];
  const low = pips.filter((pip) => pip.getBoundingClientRect().y > y + height / 2);
  const startsLow = (pip) => pip.getPointAtLength(0).y > pip.getBBox().y + pip.getBBox().height / 2;
  const inverted = pips.filter((pip) => startsLow(pip) !== startsLow(pips[0]));
  return [card.dataset.card, [pips.length, low.length, inverted.length]];
}))"""
LOWER_PIPS = {1: 0, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 2, 8: 3, 9: 4, 10: 5}


def test_both_decks_are_drawn_in_no_font_and_the_choice_follows_the_player(table, window, player):
    page = table.page

    def expect_the_same_in_two_fonts():
        pictures = []
        for font in ("sans-serif", "monospace"):
            page.evaluate(
                "(font) => document.getElementById('table').style.fontFamily = font", font
            )
            pictures.append(page.locator('[data-pile="6"]').screenshot())
        assert pictures[0] == pictures[1]

    pips = page.evaluate(COUNT_PIPS)
    for card in DECK:
        if (lower := LOWER_PIPS.get(RANK[card])) is not None:
            assert pips[card] == [RANK[card], lower, lower], card
    expect(table.card("TC").locator(".classic")).to_be_visible()
    expect_the_same_in_two_fonts()

    table.open_settings()
    for control in ("Always use large-index cards", "Four-colour suits"):
        with page.expect_response("**/preferences/"):
            page.get_by_label(control).check()
    page.keyboard.press("Escape")
    expect_the_same_in_two_fonts()
    for shown in (table, window(player).open("/replay/?deal=1&moves=3a")):
        expect(shown.card("TC").locator(".index")).to_be_visible()
        expect(shown.card("TC").locator(".classic")).to_be_hidden()
        colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
        assert shown.page.locator("[data-card]").evaluate_all(colours) == 4
