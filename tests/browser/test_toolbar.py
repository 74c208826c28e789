from tests.harness.games import age

WIDTHS = (320, 360, 399, 400, 599, 600, 667, 699, 700, 768, 834, 1039, 1040, 1280)
# Whether each control is whole on the screen and uncovered, and how many rows the toolbar takes.
MEASURE = """() => {
  const parts = [...document.querySelectorAll(".toolbar :is(button, dt, dd)")].filter(
    (part) => !part.closest(".puzzle-only"));
  const misplaced = parts.filter((part) => {
    const box = part.getBoundingClientRect();
    const reached = [box.left + 1, box.right - 1].every((x) =>
      part.contains(document.elementFromPoint(x, box.top + box.height / 2)));
    return !reached || part.scrollWidth > part.clientWidth;
  });
  const [menu, readout] = [parts[0], document.querySelector(".readout")].map(
    (part) => part.getBoundingClientRect());
  return [misplaced.map((part) => part.textContent), readout.top < menu.bottom ? 1 : 2];
}"""


def test_the_toolbar_fits_every_width(window, owner, player, wide_font):
    game = age(owner.new_game(difficulty="normal", time_limit=True), 60)
    table = window(player).open(f"/games/{game['id']}/")
    page = table.page
    page.evaluate("(font) => { document.body.style.fontFamily = font }", wide_font)

    def measure(width, **texts):
        page.set_viewport_size({"width": width, "height": 640})
        for name, text in texts.items():
            page.locator(f"#{name}").evaluate("(part, text) => { part.textContent = text }", text)
        return page.evaluate(MEASURE)

    # Resume is wider than Pause, and a stopped clock leaves these readings alone.
    table.button("Pause").click()
    table.button("Resume").wait_for()
    measure(WIDTHS[0], left="10:00", elapsed="10:00", moves="888")
    assert {width: measure(width) for width in WIDTHS} == {width: [[], 1] for width in WIDTHS}
    # Under a time limit of many hours, the readings may take a second row.
    measure(WIDTHS[0], left="12:00:00", elapsed="12:00:00")
    assert {width: measure(width)[0] for width in WIDTHS} == {width: [] for width in WIDTHS}
