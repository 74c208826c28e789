"""Mail, against a real SMTP server on loopback."""

import re
import socket
import ssl
from contextlib import ExitStack

import environ
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.utils import translation

from games.players.models import ApiToken, Player
from games.runtime.slugs import random_slug
from tests.harness.accounts import PASSWORD, make_player
from tests.harness.services import free_port

pytestmark = pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")


class Mailbox:
    def __init__(self, reply="250 OK"):
        self.reply, self.received = reply, []

    async def handle_DATA(self, server, session, envelope):
        self.received.append(envelope.content.decode())
        return self.reply

    def link(self):
        return re.search(r"/accounts/\S+", self.received[-1])[0]


@pytest.fixture
def mail_server(settings, tmp_path, monkeypatch):
    """Starts one of a kind, and points the site at it as EMAIL_URL would."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def check_password(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"p@ss", handled=False)

    def start(kind):
        port, mailbox = free_port(), Mailbox("554 No" if kind == "refusing" else "250 OK")
        if kind == "hanging":
            stack.enter_context(socket.create_server(("127.0.0.1", port)))
            settings.EMAIL_TIMEOUT = 0.1
        elif kind != "down":
            secure = {"ssl_context": tls, "auth_require_tls": False}
            if kind != "ssl":
                secure = {"tls_context": tls, "require_starttls": True}
            smtp = Controller(
                mailbox,
                "127.0.0.1",
                port,
                auth_required=True,
                authenticator=check_password,
                **secure,
            )
            smtp.start()
            stack.callback(smtp.stop)
        url = f"smtp+{'ssl' if kind == 'ssl' else 'tls'}://site:p%40ss@127.0.0.1:{port}"
        for name, value in environ.Env.email_url_config(url).items():
            setattr(settings, name, value)
        settings.SENDS_EMAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
        return mailbox

    with ExitStack() as stack:
        yield start


def post(client, path, **form):
    """The page that the player ends on."""
    response = client.post(path, form, follow=True)
    assert response.status_code == 200
    return response.text


def sign_up(client):
    name = random_slug().lower()
    fields = {"email": f"{name}@example.org", "password1": PASSWORD, "password2": PASSWORD}
    page = post(client, "/accounts/signup/", username=name, **fields)
    return Player.objects.named(name), page


@pytest.mark.parametrize("kind", ["starttls", "ssl"])
def test_an_address_is_confirmed_and_a_reset_ends_a_lockout(browse, mail_server, kind):
    mailbox, client, elsewhere = mail_server(kind), browse(), browse()
    player, _ = sign_up(client)
    assert "confirmed" in post(client, mailbox.link())
    ApiToken.issue(player, "bot")

    def sign_in(password):
        return post(elsewhere, "/accounts/login/", login=player.username, password=password)

    assert ["not correct" in sign_in("guess") for _ in range(11)] == [True] * 10 + [False]
    assert re.search(r"Too many wrong passwords.* Try again in \d+ ", sign_in(PASSWORD))
    assert "on its way" in post(elsewhere, "/accounts/password/reset/", email=player.email)
    form = elsewhere.get(mailbox.link(), follow=True)
    assert re.findall(r'class="[^"]*primary[^>]*>([^<]*)', form.text) == ["Change password"]
    new = {"password1": "queen of clubs", "password2": "queen of clubs"}
    post(elsewhere, form.redirect_chain[-1][0], revoke_tokens="on", **new)
    sign_in("queen of clubs")
    assert elsewhere.get("/api/v1/me/").json()["name"] == player.username
    assert not player.tokens.exists()


@pytest.mark.parametrize("kind", ["refusing", "down", "hanging"])
def test_each_form_works_and_says_that_its_mail_was_not_sent(browse, mail_server, kind):
    mail_server(kind)
    client, other = browse(), f"{random_slug().lower()}@example.org"
    player, signed_up = sign_up(client)
    assert client.get("/api/v1/me/").json()["name"] == player.username
    reset = post(browse(), "/accounts/password/reset/", email=player.email)
    changed = post(client, "/accounts/email/", email=other, action_add="")
    for page in (signed_up, reset, changed):
        assert "was not sent" in page
        assert "email sent" not in page and "on its way" not in page
    mailbox = mail_server("starttls")
    assert "email sent" in post(client, "/accounts/email/", email=other, action_send="")
    assert other in mailbox.received[0]


def test_without_a_mail_server_nothing_claims_to_be_sent_and_the_address_is_kept(browse):
    client, address = browse(make_player()), f"{random_slug().lower()}@example.org"
    page = post(client, "/accounts/email/", email=address, action_add="")
    assert "No email was sent" in page and "email sent" not in page
    downloaded = client.get("/accounts/download/").json()["email_addresses"]
    assert downloaded == [{"email": address, "verified": False}]
    assert "Ask its admin" in client.get("/accounts/password/reset/").text


def test_mail_is_in_the_language_of_the_page_that_asked_for_it(browse, mail_server):
    mailbox, client = mail_server("starttls"), browse()
    client.cookies["language"] = "fr"
    # The test client leaves its last language active.
    with translation.override("en"):
        sign_up(client)
    assert "Bonjour" in mailbox.received[-1]
