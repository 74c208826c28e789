"""A club's own site: by invitation, under its own name."""

import re
from datetime import timedelta

import pytest
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.models import Permission
from django.test import RequestFactory
from django.utils import timezone
from django.utils.html import escape
from websockets.exceptions import InvalidStatus

from games.play.models import GameRecord
from games.players import invitations
from games.players.models import ApiToken, Invitation, Player
from games.runtime.slugs import random_slug
from tests.deployment.hosts import WITHOUT_SOLVER
from tests.harness.accounts import PASSWORD, make_member, make_player
from tests.harness.client import Socket
from tests.harness.server import Server
from tests.harness.waiting import eventually
from tests.site.test_access import BODIES, ROUTES, make_things, status_of

NAME = 'Tom & "Ann’s" <Club>'
# All that a visitor may reach. Every other row of ROUTES must be refused.
OPEN = {
    "GET /accounts/login/": 200,
    "GET /accounts/signup/": 200,
    "GET /accounts/password/reset/key/1-unknown/": 200,
    "GET /invite/unknown/": 404,
    "GET /watch/{key}/": 200,
    "SOCKET /ws/watch/{key}/": 101,
    "GET /manifest.webmanifest": 200,
    "GET /service-worker.js": 200,
    "GET /healthz": 200,
    "GET /metrics": 404,
}


@pytest.fixture(scope="module")
def club(_running_server):
    """On the shared server's database, as if that site had been closed."""
    settings = {"FREECELL_SIGNUP": "invite", "FREECELL_SITE_NAME": NAME}
    with Server(**settings, **WITHOUT_SOLVER, EMAIL_URL="consolemail://") as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def admin(club, device):
    return device(make_player(is_staff=True, is_superuser=True), on=club)


def sign_up(client):
    name = f"new-{random_slug(6)}"
    client.submit("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    return Player.objects.named(name)


def links_on(page):
    return re.findall(r'<input readonly [^>]*value="http://[^/]+([^"]+)"', page.text)


def test_the_offline_start_screen_is_headed_by_the_name_of_the_club(club, device):
    worker = device(on=club).request("GET", "/service-worker.js").text
    assert f"<h1>{escape(NAME)}</h1>" in worker


def test_every_route_and_socket_is_closed_to_visitors_and_guests(club, device, owner, player):
    names = make_things(owner, player)
    guest = device()
    guest.new_game()
    guest.url = guest.http.base_url = club.url
    for client in (device(on=club), guest):
        for route in [*ROUTES, "GET /added/later/", "POST /api/v1/added/later/"]:
            method, path = route.split()
            address = path.format(**names)
            if route in OPEN or method == "SOCKET":
                assert status_of(client, method, address) == OPEN.get(route, 403), route
                continue
            answer = client.request(method, address, BODIES.get(path))
            if answer.is_redirect:
                assert answer.headers["Location"].startswith("/accounts/login/"), route
            else:
                assert answer.json()["message"] == "Sign in to use this site.", route


def test_no_header_moves_a_request_to_another_route(club, device, owner):
    def under(prefix, client, method, path, body=None):
        headers = {"Daphne-Root-Path": prefix}
        return client.request(method, prefix + path, body, headers=headers).status_code

    visitor, prefix = device(on=club), "/accounts/confirm-email/x"
    assert under(prefix, visitor, "GET", "/api/v1/leaderboards/easy/") == 404
    assert under(prefix, visitor, "POST", "/api/v1/games/", {"deal": 1}) == 404
    # Only the admin may be sent large bodies.
    assert under("/admin", owner, "POST", "/api/v1/games/", {"deal": 1}) == 302

    url = club.url.replace("http", "ws") + f"/x/ws/watch/{owner.share(owner.new_game()['id'])}/"
    member = {"Cookie": f"sessionid={owner.http.cookies['sessionid']}"}
    with pytest.raises(InvalidStatus):
        Socket(url, member | {"Daphne-Root-Path": "/x"})


def test_members_and_their_tokens_play(club, device, player):
    for client in (device(player, on=club), device(on=club, token=ApiToken.issue(player, "bot"))):
        assert client.sit(client.new_game()).do("move", card="6S")["moves"] == 1
    assert device(player, on=club).request("GET", "/leaderboards/").status_code == 200
    assert device(on=club, token="fc_wrong").request("GET", "me/").status_code == 403


def test_a_ranked_win_opens_to_a_visitor_only_by_its_share_key(club, device, owner, player):
    won = {"status": "won", "moved_at": timezone.now(), "ended_at": timezone.now()}
    game = GameRecord.objects.create(deal_id=1, player=player, **won).pk
    assert device().get(f"games/{game}/replay/")
    key, visitor = owner.share(game), device(on=club)
    for query, status in ((key, 200), ("", 403), ("wrong", 403), ("%00", 403)):
        assert visitor.request("GET", f"games/{game}/replay/?key={query}").status_code == status


def test_an_admin_makes_and_revokes_an_invitation(club, admin, device):
    page = "/admin/players/invitation/"
    form = {"note": "Class", "places": 2, "expires_at_0": "2999-01-01", "expires_at_1": "00:00"}
    assert admin.submit(f"{page}add/", **form).status_code == 302
    link = links_on(admin.request("GET", page))[0]
    first, second = device(on=club), device(on=club)
    assert not sign_up(first)
    for client in (first, second):
        assert "password1" in client.request("GET", link, follow_redirects=True).text
    assert sign_up(first) and first.new_game()

    invitation = Invitation.objects.get(key=link.split("/")[2], used=1)
    admin.submit(page, action="revoke", _selected_action=invitation.pk)
    assert not sign_up(second)
    ended = second.request("GET", link)
    assert ended.status_code == 404 and "Not found" not in ended.text
    assert "or revoked" in ended.text and "Have an account?" in ended.text
    assert invitation.key not in club.log


@pytest.mark.parametrize(
    ("signup", "days_left", "places"), [("invite", 1, 2), ("invite", -1, 0), ("closed", 1, 0)]
)
def test_an_invitation_admits_its_places_while_it_lasts(
    server, settings, signup, days_left, places
):
    settings.SIGNUP = signup
    expiry = timezone.now() + timedelta(days=days_left)
    key = Invitation.objects.create(places=2, expires_at=expiry).key

    def take_a_place():
        request = RequestFactory().post("/")
        request.session = {"invitation": key}
        return invitations.taking_a_place(request)

    for _ in range(places):
        with pytest.raises(ZeroDivisionError), take_a_place():
            raise ZeroDivisionError
        with take_a_place():
            pass
    with pytest.raises(ImmediateHttpResponse), take_a_place():
        pass


def test_an_admin_gives_a_reset_link_that_works_once(club, admin, device, player):
    action = {"action": "make_reset_links", "_selected_action": player.pk}
    viewer = make_player(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_player"))
    assert not links_on(device(viewer, on=club).submit("/admin/players/player/", **action))

    [link] = links_on(admin.submit("/admin/players/player/", **action))
    assert player.username in admin.request("GET", link, follow_redirects=True).text
    assert admin.request("GET", "/admin/").status_code == 200
    client = device(on=club)
    form = client.request("GET", link).headers["Location"]
    client.submit(form, password1=PASSWORD, password2=PASSWORD)
    client.submit("/accounts/login/", login=player.username, password=PASSWORD)
    assert client.new_game()
    assert "password1" not in device(on=club).request("GET", link, follow_redirects=True).text


def test_using_anothers_reset_link_signs_out(admin, player):
    action = {"action": "make_reset_links", "_selected_action": player.pk}
    [link] = links_on(admin.submit("/admin/players/player/", **action))
    form = admin.request("GET", link).headers["Location"]
    admin.submit(form, password1=PASSWORD, password2=PASSWORD)
    assert Player.objects.get(pk=player.pk).check_password(PASSWORD)
    assert admin.request("GET", "/admin/").is_redirect


def test_the_name_is_on_pages_the_home_screen_and_mail(club, device):
    visitor, escaped = device(on=club), "Tom &amp; &quot;Ann’s&quot; &lt;Club&gt;"
    for page in (
        visitor.request("GET", "/accounts/login/"),
        visitor.request("GET", "/", headers={"Host": "unknown.example"}),
    ):
        assert f"{escaped}</title>" in page.text and f"{escaped}</span>" in page.text
        assert "/leaderboards/" not in page.text and "/signup/" not in page.text
    assert visitor.get("/manifest.webmanifest")["name"] == NAME
    visitor.submit("/accounts/password/reset/", email=make_member().email)
    eventually(lambda: f"Hello from {NAME}!" in club.log)
