"""A language is picked at the table, and stays when the network goes."""

from playwright.sync_api import expect

from tests.harness.games import arrange, game_at
from tests.harness.network import Network
from tests.harness.waiting import eventually

WORKER = "navigator.serviceWorker.controller?.scriptURL ?? ''"


def test_a_picked_language_reaches_the_cards_and_the_offline_pages(window, server, player):
    state = game_at(player, arrange("QS KS", "QH KH JH"))
    with Network(server.port) as network:
        table = window(player, on=network, service_workers="allow", locale="fr")
        page = table.open(f"/games/{state['id']}/").page
        expect(table.card("QH")).to_have_accessible_name(
            "dame de cœur, colonne 2, cartes dessus\N{NO-BREAK SPACE}: 2"
        )
        eventually(lambda: page.evaluate(WORKER).endswith("=fr"))
        table.open_settings()
        with page.expect_navigation():
            page.get_by_role("combobox", name="Langue").select_option("de")
        table.wait_for_cards()

        letter = table.card("JH").locator(".rank.local:visible")
        expect(letter).to_have_count(0)
        table.open_settings()
        page.get_by_role("switch", name="Deutsche Buchstaben").check()
        expect(letter.first).to_be_visible()
        expect(page.locator('.slot[aria-label$=", leer"]')).to_have_count(16)

        eventually(lambda: page.evaluate(WORKER).endswith("=de"))
        network.fail()
        page.reload()
        table.wait_for_cards()
        expect(page.locator("html")).to_have_attribute("lang", "de")
        table.drag("KS", "2")
        expect(page.locator("#message")).to_contain_text(
            "Der Pik-König passt nicht auf den Herz-Buben"
        )


def test_a_visitor_picks_a_language_on_the_start_screen(window):
    page = window().page
    page.goto("/")
    page.get_by_role("combobox", name="Language").select_option("de")
    expect(page.get_by_role("button", name="Leicht")).to_be_visible()


def test_the_move_list_has_the_letters_of_the_cards(window, player):
    player.change_preferences({"language": "de", "local_index": True})
    page = window(player).open("/replay/?deal=1&moves=7a+7b").page
    expect(page.locator("#move-list b")).to_have_text(["8", "B"])
