"""Who reads which language, on pages, over REST and on sockets."""

import re

import pytest

from tests.harness.client import Socket
from tests.harness.games import arrange, game_at
from tests.races.test_races import run


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def speaking(client, language):
    client.http.headers["Accept-Language"] = language
    return client


@pytest.mark.parametrize(
    ("asked", "given", "heading"),
    [("de-AT,en;q=0.5", "de", "Nicht gefunden"), ("ja", "en", "Not found")],
)
def test_a_page_follows_the_browser(device, asked, given, heading):
    page = speaking(device(), asked).request("GET", "/nothing/")
    assert (language_of(page), f"<h1>{heading}</h1>" in page.text) == (given, True)
    assert ("/locale/" in page.text) == (given != "en")


def test_a_pick_follows_the_player_to_every_device_until_it_is_taken_back(device, player):
    here, there = device(player), speaking(device(player), "es")
    for pick, elsewhere in (("fr", "fr"), ("klingon", "fr"), ("auto", "es")):
        page = here.request("GET", "/", headers={"Cookie": cookies(here, language=pick)})
        assert language_of(page) == ("en" if pick == "auto" else "fr")
        assert language_of(there.request("GET", "/games/")) == elsewhere
    assert page.headers["Set-Cookie"].count('language=""') == 1


def cookies(client, **more):
    held = {cookie.name: cookie.value for cookie in client.http.cookies.jar}
    return "; ".join(f"{name}={value}" for name, value in (held | more).items())


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "The king of spades does not go on the jack of hearts: build down"),
        ("de", "Der Pik-König passt nicht auf den Herz-Buben: Lege absteigend an"),
        ("fr", "Le roi de pique ne va pas sur le valet de cœur\N{NO-BREAK SPACE}: descendez"),
        ("es", "El rey de picas no va sobre la jota de corazones: coloque"),
    ],
)
def test_a_refusal_declines_its_cards_and_keeps_its_code(owner, player, language, words):
    owner.request("PATCH", "me/preferences/", {"language": language})
    state = game_at(player, arrange("QS KS", "QH KH JH"))
    by_socket = owner.sit(state).send("move", card="KS", to="2")
    by_rest = owner.send(by_socket["game"], "move", card="KS", to="2")
    for reply in (by_socket, by_rest):
        assert (reply["code"], reply["message"][: len(words)]) == ("illegal_move", words)


def test_each_watcher_of_a_game_reads_it_in_their_own_language(server, owner):
    state = owner.new_game()
    address = f"{server.url.replace('http', 'ws')}/ws/watch/{owner.share(state['id'])}/"
    seat = owner.sit(state)
    with (
        Socket(address, {"Accept-Language": "de"}) as german,
        Socket(address, {"Accept-Language": "es"}) as spanish,
    ):
        german.receive(), spanish.receive()
        assert seat.do("move", card="6S", to="a")["practice"] == "You chose this deal."
        assert german.wait_for(moves=1)["practice"] == "Du hast dieses Spiel gewählt."
        assert spanish.wait_for(moves=1)["practice"] == "Usted eligió este reparto."


def test_numbers_are_grouped_as_the_language_groups_them(owner):
    refused = speaking(owner, "de").request("POST", "games/", {"deal": 0}).json()
    assert re.search(r"von 1 bis \d(\.\d{3})+\.$", refused["message"])


def test_the_admin_stays_english(device, player):
    player.is_staff = player.is_superuser = True
    player.save()
    assert language_of(speaking(device(player), "de").request("GET", "/admin/")) == "en"


def test_a_guest_is_named_in_the_language_of_the_reader(owner, device):
    race, guest = f"races/{owner.post('races/', difficulty='easy')['id']}/", device()
    guest.post(f"{race}join/")
    tag = guest.get("me/")["name"].removeprefix("Guest ")
    own, _ = run(race, owner, guest)
    owner.send(own, "resign")
    link = guest.post(f"games/{guest.new_game(deal=1)['id']}/share/")["url"]
    speaking(owner, "de")
    for path in (f"/api/v1/{race}", "/games/", link.removeprefix(owner.url)):
        assert f"Gast {tag}" in owner.request("GET", path).text, path
