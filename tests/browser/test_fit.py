from collections import defaultdict
from pathlib import Path

import pytest

from tests.harness.browser import DESKTOP, PHONE
from tests.harness.tour import tour

MISFITS = Path(__file__).with_name("misfits.js")
SIZES = [(320, 568), (390, 844), (600, 900), (667, 375), (820, 1180), (1280, 720)]
# The table fits itself between one frame and the next.
MEASURE = """async ([font, size]) => {
  document.body.style.fontFamily = font;
  for (const title of document.querySelectorAll("h1, .brand")) title.style.fontFamily = font;
  document.documentElement.style.fontSize = size;
  if (document.querySelector('[data-screen="game"]'))
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return misfits();
}"""


# French is the longest language.
@pytest.mark.parametrize("language", ["fr"])
@pytest.mark.long
def test_nothing_is_cut_off_or_overlaps_on_any_page(window, device, wide_font, language):
    found = defaultdict(list)
    for name, page in tour(window, device, locale=language, has_touch=True):
        page.evaluate(f"() => {{ {MISFITS.read_text()} }}")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for text in ("200%", "100%"):
                for fault in page.evaluate(MEASURE, [wide_font, text]):
                    found[f"{name}: {fault}"].append(f"{width} px at {text}")
    assert not found, "\n".join(f"{fault}: {', '.join(sizes)}" for fault, sizes in found.items())


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_the_search_of_my_games_shows_its_whole_placeholder(window, player, wide_font, language):
    page = window(player, screen=PHONE | {"locale": language}).page
    page.goto("/games/")
    page.evaluate("(font) => { document.body.style.fontFamily = font }", wide_font)
    search = page.get_by_role("searchbox")
    # Only a value can be measured.
    search.evaluate("(input) => { input.value = input.placeholder }")
    for screen in (PHONE, DESKTOP):
        page.set_viewport_size(screen["viewport"])
        assert search.evaluate("(input) => input.scrollWidth <= input.clientWidth")
