"""deploy/nginx.conf, and the usual mistakes in one. tests/browser/test_proxies.py has more."""

import re
import ssl
from contextlib import contextmanager

import httpx
import pytest

from tests.deployment.hosts import PASSWORD, Host, play_a_move, play_a_move_over_wss
from tests.harness.client import Client
from tests.harness.proxies import nginx
from tests.harness.services import free_port
from tests.harness.waiting import eventually

SELF_SIGNED = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
SELF_SIGNED.check_hostname, SELF_SIGNED.verify_mode = False, ssl.CERT_NONE


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    server = Host(tmp_path_factory.mktemp("data")).server(EMAIL_URL="consolemail://")
    server.public_port = free_port()
    server.public = f"https://localhost:{server.public_port}"
    server.environment["FREECELL_URL"] = f"{server.public}, http://cards.lan:81 {server.url}"
    with server:
        yield server


@contextmanager
def browser_through(app, *changes, port=None):
    with (
        nginx(app.port, *changes, port=port or app.public_port) as port,
        httpx.Client(
            base_url=f"https://localhost:{port}", verify=SELF_SIGNED, trust_env=False
        ) as browser,
    ):
        yield browser


def post(browser, path, **options):
    origin = str(browser.base_url).rstrip("/")
    headers = {"Origin": origin, "X-CSRFToken": browser.cookies["csrftoken"]}
    return browser.post(path, headers=headers, **options)


def test_the_example_serves_pages_sockets_and_large_uploads(app):
    with browser_through(app) as browser:
        assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
        play_a_move_over_wss(browser, app.public, SELF_SIGNED)
        assert post(browser, "/admin/", content=b"x" * 2_000_000).status_code == 302
        assert "nginx" in browser.get("/metrics").text


def test_links_keep_the_port_that_a_proxy_drops(app):
    with browser_through(app, ("$http_host", "$host")) as browser:
        browser.get("/")
        game = post(browser, "/api/v1/games/", json={"deal": 1}).json()
        link = post(browser, f"/api/v1/games/{game['id']}/share/").json()["url"]
        assert link.startswith(f"{app.public}/watch/")
        form = {"username": "ada", "email": "ada@example.org"}
        post(
            browser, "/accounts/signup/", data=form | {"password1": PASSWORD, "password2": PASSWORD}
        )
        post(browser, "/accounts/password/reset/", data=form)
        eventually(lambda: "/reset/key/" in app.log)
        assert set(re.findall(r"(http\S+)/accounts/", app.log)) == {app.public}


def test_a_second_address_may_be_plain_http(app, visit):
    play_a_move(visit(app.url))
    page = Client(app.url).request("GET", "/", headers={"Host": "cards.lan:81"})
    assert (page.status_code, "Secure" in page.headers["Set-Cookie"]) == (200, False)


@pytest.mark.parametrize(
    ("change", "headers"),
    [
        (("proxy_set_header X-Forwarded-Proto $scheme;", ""), {}),
        (("$scheme", "http"), {"Host": "cards.lan", "Sec-Fetch-Mode": "navigate"}),
    ],
)
def test_a_missing_protocol_is_named_instead_of_redirecting_for_ever(app, change, headers):
    with browser_through(app, change) as browser:
        page = browser.get("/", headers=headers)
    assert (page.status_code, "X-Forwarded-Proto: https" in page.text) == (400, True)
    assert "must send the header X-Forwarded-Proto" in app.log


def test_plain_http_at_the_public_name_is_redirected(app, visit):
    headers = {"Host": "localhost", "X-Forwarded-Proto": "http"}
    response = visit(app.url).request("GET", "/daily/", headers=headers)
    assert response.headers["Location"] == f"{app.public}/daily/"


def test_an_address_that_the_proxy_hides_is_named(app):
    with browser_through(app, ("$http_host", "127.0.0.1"), port=free_port()) as browser:
        browser.get("/")
        refused = post(browser, "/api/v1/games/", json={"deal": 1})
    assert (refused.status_code, "FREECELL_URL" in refused.json()["message"]) == (403, True)
    assert "add it to FREECELL_URL" in app.log
