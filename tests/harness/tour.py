"""Every page that a player can see, and every state of the table. Add a new one here."""

from collections.abc import Callable, Iterator
from typing import Any

from playwright.sync_api import Page, expect

from games.players.models import Player
from tests.harness.accounts import make_member
from tests.harness.browser import TablePage
from tests.harness.client import Client
from tests.harness.games import age, arrange, game_at, ranked_win
from tests.harness.mistakes import make_mistake
from tests.races.test_races import run

# As long as a name can be, with nowhere to break.
LONG = "WilhelminaWolfeschlegelsteinMM"

VISITOR_PAGES = [
    "/",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/nothing/",
]
MEMBER_PAGES = [
    "/home/",
    "/how-to-play/",
    "/learn/",
    "/settings/",
    "/leaderboards/",
    "/leaderboards/easy/?by=form",
    "/daily/",
    "/daily/?by=month",
    "/deals/?at=11982",
    "/games/",
    "/statistics/",
    "/mistakes/",
    "/players/{name}/",
    "/replay/",
    "/solve/",
    "/puzzles/",
    "/races/",
    "/races/{race}/",
    "/tournaments/",
    "/tournaments/{tournament}/",
    "/games/{won}/",
    "{watch}",
    "/accounts/",
    "/accounts/name/",
    "/accounts/tokens/",
    "/accounts/delete/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
]
# A key to press, and what it then shows.
TABLE_STEPS = [
    ("i", ".hinted"),
    ("m", "#menu"),
    ("Escape", None),
    ("?", "#keys"),
    ("Escape", None),
    ("p", "#paused"),
    ("p", None),
    ("1", ".selected"),
    ("a", "#outcome"),
]


def tour(
    window: Callable[..., TablePage], device: Callable[[Player], Client], **options: Any
) -> Iterator[tuple[str, Page]]:
    """Shows each in turn, with a name for it. `options` are those of a browser's context."""
    player = make_member()
    player.username = LONG[: -len(str(player.pk))] + str(player.pk)
    player.save()
    owner = device(player)
    ranked_win(owner)
    watched = age(owner.new_game(difficulty="normal", time_limit=True), 60)
    names = {
        "name": player.username,
        "won": ranked_win(owner)["id"],
        "race": owner.post("races/", difficulty="easy")["id"],
        "watch": owner.post(f"games/{watched['id']}/share/")["url"],
    }
    made = owner.post("tournaments/", name=LONG * 2, difficulty="easy", deals=12)
    names["tournament"] = made["id"]
    for entrant in (owner, device(make_member())):
        entrant.send(entrant.post(f"tournaments/{made['id']}/next/"), "resign")
    make_mistake(owner, player)
    # The home page then has its strip.
    owner.post(f"races/{names['race']}/listing/", listed=True)
    player.tokens.create(name=LONG * 2, digest=player.username)
    for who, paths in ((None, VISITOR_PAGES), (player, MEMBER_PAGES)):
        table = window(who, reduced_motion="reduce", **options)
        page = table.page
        for path in paths:
            page.goto(path.format(**names))
            if path == "/mistakes/" or page.locator('[data-screen="game"]').count():
                table.wait_for_cards()
            elif page.locator('[data-screen="lobby"]').count():
                expect(page.locator("#lobby .racer")).to_be_visible()
            yield path, page

    race, rival = f"races/{names['race']}/", device(make_member())
    rival.post(f"{race}join/")
    owner.get(race)
    for name, game in (("#race-progress", run(race, owner, rival)[0]), ("#message", watched)):
        table.open(f"/games/{game['id']}/")
        # A long refusal, over a full table.
        table.click(table.position().columns[0][0])
        expect(page.locator(name)).not_to_be_empty()
        yield name, page
    table.open(f"/games/{game_at(player, arrange('QC KC', 'KD', 'KH', 'KS'))['id']}/")
    for key, shown in TABLE_STEPS:
        page.keyboard.press(key)
        expect(page.locator(shown or ".hinted")).to_be_visible()
        if shown:
            yield shown, page
        if shown == "#menu":
            page.locator('[data-action="settings"]').click()
            yield "#settings", page
