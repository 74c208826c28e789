from playwright.sync_api import expect


def test_the_reference_runs_a_request_and_loads_nothing_from_elsewhere(window, server):
    page, addresses = window().page, []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/api/v1/docs/")
    page.get_by_text("Start a game", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill('{"deal": 617}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"deal": 617')
    assert all(address.startswith(server.url) for address in addresses)
