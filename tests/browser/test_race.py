from playwright.sync_api import expect

from games.engine.formats.notation import write_line
from tests.harness.browser import PHONE
from tests.harness.lines import winning_line


def test_a_whole_race_in_three_browsers(window, player):
    calm = {"reduced_motion": "reduce"}
    host, desk, phone = racers = (
        window(player, **calm),
        window(**calm),
        window(screen=PHONE, **calm),
    )
    host.page.goto("/races/")
    host.button("Easy").click()
    expect(host.button("Start the race")).to_be_disabled()
    link = host.page.get_by_label("Link to this race").input_value()
    for guest in (desk, phone):
        guest.page.goto(link)
        guest.button("Join the race").click()
    for racer in racers:
        expect(racer.page.locator("#race-players li")).to_have_count(3)
    host.button("Start the race").click()
    expect(phone.page.locator("#race-countdown")).to_be_visible()
    for racer in racers:
        racer.wait_for_cards()
    start = host.position()
    assert desk.position() == phone.position() == start
    expect(host.button("Hint")).to_be_disabled()

    line = winning_line(host.state())
    desk.play(line[:3])
    desk.button("Restart").click()
    desk.expect_position(start)
    desk.button("Hard").click()
    desk.button("Go back to it").click()
    desk.expect_position(start)
    desk.page.reload()
    desk.expect_position(start)
    phone.play(line[:5])
    phone.page.reload()
    phone.wait_for_cards()
    phone.play(line[5:])
    expect(host.page.locator("#race-progress li").first).to_contain_text("#1")
    expect(host.page.locator("#toast")).to_contain_text(" won in ")
    for racer in (host, desk):
        racer.page.keyboard.type(write_line(start, line) + " ")
        expect(racer.page.get_by_role("heading", name="You won!")).to_be_visible()

    results = host.page.locator("#race-results")
    expect(results.get_by_role("link")).to_have_count(3)
    expect(results.locator("li.you b")).to_have_text("2")
    phone.button("Rematch").click()
    host.button("Join the rematch").click()
    expect(host.page.locator("#race-players li")).to_have_count(2)
    desk.page.locator("#race-results").get_by_role("link").first.click()
    desk.expect_position(start)
    expect(desk.page.get_by_role("slider")).to_be_visible()
