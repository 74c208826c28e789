import re

import pytest
from django.contrib.auth.hashers import make_password
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.players.models import ApiToken, Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.games import ranked_win, write_long_game
from tests.harness.server import Server


@pytest.fixture
def member(server):
    return make_member()


def expect_closed(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive(20)
    assert closed.value.rcvd.code == 4401


def test_sign_up_needs_no_email_and_then_signs_in_elsewhere(device):
    name, first, second = random_slug(), device(), device()
    first.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    state = first.new_game()
    assert "not correct" in second.submit("/accounts/login/", login=name, password="wrong").text
    second.submit("/accounts/login/", login=name.upper(), password=PASSWORD)
    assert second.get("games/current/")["id"] == state["id"]


def test_signing_out_closes_sockets_for_good_on_that_device_alone(device, player):
    here, there = device(player), device(player)
    state, cookie = here.new_game(), here.http.cookies["sessionid"]
    socket, elsewhere = here.sit(state), there.sit(state)
    here.submit("/accounts/logout/")
    expect_closed(socket)
    here.http.cookies.set("sessionid", cookie, "127.0.0.1")
    with pytest.raises(InvalidStatus):
        here.sit(state)
    assert elsewhere.do("move", card="6S")["status"] == "playing"


def test_a_tab_from_before_a_sign_in_signs_out_with_the_current_cookie(device, member):
    def sign_out(token):
        return browser.http.post("/accounts/logout/", files={"csrfmiddlewaretoken": (None, token)})

    browser = device()
    earlier = browser.http.cookies["csrftoken"]
    browser.submit("/accounts/login/", login=member.username, password=PASSWORD)
    assert sign_out(earlier).status_code == 403
    for _ in ("signed in", "already signed out"):
        assert sign_out(browser.http.cookies["csrftoken"]).status_code == 302
        assert browser.request("GET", "me/").status_code == 403


def test_changing_the_password_closes_sockets(device, member):
    here, there = device(member), device(member)
    socket = there.sit(state := there.new_game())
    here.submit(
        "/accounts/password/change/",
        oldpassword=PASSWORD,
        password1="nine of hearts",
        password2="nine of hearts",
    )
    expect_closed(socket)
    assert there.request("GET", "me/").status_code == 403
    assert here.sit(state).state["id"] == state["id"]


@pytest.mark.parametrize("revoke", [False, True])
def test_changing_the_password_offers_to_revoke_tokens(browse, revoke):
    player = make_player(password=make_password(PASSWORD))
    ApiToken.issue(player, "bot")
    client, path = browse(player), "/accounts/password/change/"
    assert "Revoke my API tokens" in client.get(path).text
    form = {"oldpassword": PASSWORD, "password1": "nine of hearts", "password2": "nine of hearts"}
    page = client.post(path, form | {"revoke_tokens": revoke}, follow=True).text
    assert ("tokens still work" in page) == player.tokens.exists() == (not revoke)


def test_a_deactivation_that_sends_no_news_still_closes_sockets(owner, player):
    socket = owner.sit(owner.new_game())
    Player.objects.filter(pk=player.pk).update(is_active=False)
    expect_closed(socket)


def test_a_password_is_reset_by_email_where_there_is_email(device, member, tmp_path):
    assert "sends no email" in device().request("GET", "/accounts/password/reset/").text
    with Server(EMAIL_URL=f"filemail:///{tmp_path}") as mailing:
        client = device(on=mailing)
        client.submit("/accounts/password/reset/", email=member.email)
        link = re.search(r"/accounts/password/reset/key/\S+", next(tmp_path.iterdir()).read_text())[
            0
        ]
        form = client.request("GET", link).headers["Location"]
        client.submit(form, password1="queen of clubs", password2="queen of clubs")
        assert link not in mailing.log
    member.refresh_from_db()
    assert member.check_password("queen of clubs")


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(device, owner, player):
    secret = re.search(r"fc_[\w-]+", owner.submit("/accounts/tokens/", name="<b>bot</b>").text)[0]
    listing = owner.request("GET", "/accounts/tokens/").text
    assert secret not in listing and "&lt;b&gt;bot" in listing
    assert secret not in str(list(player.tokens.values()))
    script = device(token=secret)
    socket = script.sit(script.new_game(difficulty="easy"))
    assert socket.state["practice"] == "It was played with an API token."
    browser = owner.sit(owner.new_game())
    owner.submit(f"/accounts/tokens/{player.tokens.get().pk}/revoke/")
    expect_closed(socket)
    assert browser.do("move", card="6S")["moves"] == 1
    assert script.request("POST", "games/", {"deal": 1}).status_code == 403


def test_a_token_opens_no_account_page(device, player):
    script = device(token=ApiToken.issue(player, "bot"))
    assert script.request("GET", "/accounts/download/").status_code == 302


def test_preferences_follow_the_player(device, owner, player):
    owner.request("PATCH", "me/preferences/", {"autoplay": False})
    owner.request("PATCH", "me/preferences/", {"theme": "dark"})
    assert owner.request("PATCH", "me/preferences/", {"theme": "plaid"}).status_code == 400
    elsewhere = device(player)
    assert elsewhere.new_game()["autoplay"] is False
    assert 'data-theme="dark"' in elsewhere.request("GET", "/leaderboards/").text


@pytest.mark.parametrize(
    ("stored", "sound"),
    [({"sound": True, "theme": "plaid", "gone": 1, "autoplay": []}, True), (["sound"], False)],
)
def test_stored_preferences_that_mean_nothing_are_ignored(device, stored, sound):
    client = device(make_player(saved_preferences=stored))
    assert 'data-theme="felt"' in client.request("GET", "/").text
    saved = client.request("PATCH", "me/preferences/", {"hide_clock": True}).json()["preferences"]
    assert (saved["sound"], saved["hide_clock"], saved["autoplay"]) == (sound, True, True)
    assert client.request("PATCH", "me/preferences/", {"gone": 1}).status_code == 400


def test_a_player_downloads_everything_but_todays_number(owner, player):
    won = ranked_win(owner)
    owner.post(f"games/{owner.post('daily/')['id']}/outlook/")
    data = owner.get("/accounts/download/")
    assert data["account"]["name"] == player.username
    assert [game["deal"] for game in data["games"]] == [won["deal"], None]
    assert len(data["games"][0]["events"]) == won["version"]
    assert data["deals_studied"] == []
    assert data["results"][0]["moves"] == won["moves"]


def test_a_download_gives_each_of_many_games_its_own_events(owner, player):
    lengths = {write_long_game(player, length)["id"]: length for length in range(45)}
    games = owner.get("/accounts/download/")["games"]
    assert {game["id"]: len(game["events"]) for game in games} == lengths
