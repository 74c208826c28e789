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
        if guest is phone:
            guest.page.get_by_label("Your nickname").fill("<Sam>")
        guest.button("Join the race").click()
    for racer in racers:
        expect(racer.page.locator("#race-players li")).to_have_count(3)
    desk.page.context.set_offline(True)
    expect(desk.page.locator("#race-status")).to_contain_text("offline")
    expect(desk.page.locator("#race-players")).to_be_hidden()
    desk.page.context.set_offline(False)
    expect(desk.page.locator("#race-players")).to_be_visible()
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
    expect(host.page.locator("#race-progress li").first).to_contain_text("You")
    expect(host.page.locator("#race-progress li").nth(1)).to_contain_text("<Sam> (guest)1st")
    expect(host.page.locator("#toast")).to_contain_text(" won in ")
    for racer, title in ((host, "You came 2nd"), (desk, "You came 3rd")):
        racer.page.keyboard.type(write_line(start, line) + " ")
        expect(racer.page.locator("#race-results li.you b")).to_have_text(title[-3])

    results = host.page.locator("#race-results")
    expect(results.get_by_role("link")).to_have_count(3)
    expect(results.locator("li.you b")).to_have_text("2")
    phone.button("Rematch").click()
    host.button("Join the rematch").click()
    expect(host.page.locator("#race-players li")).to_have_count(2)
    expect(host.page.locator("#race-players em")).to_have_text(["1 win", "0 wins"])
    desk.page.locator("#race-results").get_by_role("link").first.click()
    desk.expect_position(start)
    expect(desk.page.get_by_role("slider")).to_be_visible()
