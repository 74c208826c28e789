"""Mistakes in nginx's settings that only a browser meets."""

from playwright.sync_api import expect

from tests.harness.proxies import nginx

PLAIN_HTTP = ("443 ssl", "443")


def test_the_page_and_the_log_name_a_blocked_socket_and_a_sub_path(window, server):
    table = window()
    page = table.page
    with nginx(server.port, PLAIN_HTTP, ("proxy_set_header Upgrade $http_upgrade;", "")) as port:
        table.open(f"http://127.0.0.1:{port}/deal/1/").card("6S").click()
        expect(page.locator("#message")).to_contain_text("blocks WebSockets")
        expect(page.get_by_text("needs a whole host name")).to_be_hidden()
    assert "blocks WebSockets" in server.log
    assert "needs a whole host name" not in server.log

    under_a_path = [("location / {", "location /cards/ {"), ("//freecell;", "//freecell/;")]
    with nginx(server.port, PLAIN_HTTP, *under_a_path) as port:
        with page.expect_response("**/?unstyled"):
            page.goto(f"http://127.0.0.1:{port}/cards/")
        expect(page.get_by_text("needs a whole host name")).to_be_visible()
    assert "needs a whole host name" in server.log
