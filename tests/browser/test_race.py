import re

from playwright.sync_api import expect

from games.engine.formats.notation import write_line
from tests.harness.accounts import make_player
from tests.harness.browser import PHONE, PHONE_SIDEWAYS
from tests.harness.games import age
from tests.harness.lines import win, winning_line
from tests.harness.waiting import eventually
from tests.races.test_races import run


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
    expect(host.page.locator("#message")).to_contain_text(" won in ")
    for racer, title in ((host, "You came 2nd"), (desk, "You came 3rd")):
        racer.page.keyboard.type(write_line(start, line) + " ")
        expect(racer.page.get_by_role("heading", name=title)).to_be_visible()

    results = host.page.locator("#race-results")
    expect(results.get_by_role("link")).to_have_count(3)
    expect(results.locator("li.you b")).to_have_text("2")
    phone.button("Rematch").click()
    host.button("Join the rematch").click()
    expect(host.page.locator("#race-players li")).to_have_count(2)
    expect(host.page.locator("#race-players em")).to_have_text(["1 win"])
    desk.page.locator("#race-results").get_by_role("link").first.click()
    desk.expect_position(start)
    expect(desk.page.get_by_role("slider")).to_be_visible()


def test_a_trailer_is_offered_the_rematch_only_while_it_is_open(window, player, owner, device):
    host, rival = device(make_player()), device(make_player())
    race = f"races/{host.post('races/', difficulty='easy')['id']}/"
    for client in (rival, owner):
        client.post(f"{race}join/")
    states = run(race, host, rival)
    table = window(player, PHONE, reduced_motion="reduce").open(f"/{race}")
    for client, state in zip((host, rival), states, strict=True):
        client.send(state, "resign")
        rematch = client.post(f"{race}rematch/")["id"]
    expect(table.page.locator("#race-progress b")).to_have_text(["0", "Gave up", "Gave up"])
    expect(table.button("Give up and join")).to_be_visible()
    host.post(f"races/{rematch}/start/")
    expect(table.page.locator("#message")).to_have_text("The rematch has started without you.")

    eventually(lambda: host.get(f"races/{rematch}/")["game"])
    third = host.post(f"{race}rematch/")["id"]
    onlooker = window().page
    onlooker.goto(f"/{race}")
    expect(onlooker.locator("#race-join")).to_have_text("Join the rematch")
    table.button("Give up and join").click()
    table.page.wait_for_url(f"**/races/{third}/")
    expect(table.page.locator("#race-players li")).to_have_count(2)
    host.post(f"races/{third}/leave/")
    rival.post(f"races/{third}/join/")
    table.page.get_by_role("button", name="Remove").click()
    expect(table.page.locator("#race-players li")).to_have_count(1)
    table.page.goto("/daily/")
    eventually(lambda: host.get(f"races/{third}/")["standings"][0]["away"])


def test_a_win_is_sent_to_a_friend_and_a_daily_win_is_copied(window, player, owner, device):
    options = {"reduced_motion": "reduce", "permissions": ["clipboard-read", "clipboard-write"]}
    sender, friend = window(player, **options), window(screen=PHONE, **options)

    def win_on_show(state):
        sender.open(f"/games/{state['id']}/")
        win(owner.sit(state))

    def copied(button):
        sender.button(button).click()
        expect(sender.button("Copied")).to_be_visible()
        return sender.page.evaluate("navigator.clipboard.readText()")

    win_on_show(age(owner.new_game(), 600))
    sender.button("Beat my time").click()
    friend.page.goto(copied("Copy"))
    friend.page.get_by_label("Your nickname").fill("Sam")
    friend.button("Play the deal").click()
    friend.wait_for_cards()
    expect(sender.page.locator("#race-players")).to_contain_text("Sam (guest)Playing")
    guest = device()
    guest.http.cookies.update({c["name"]: c["value"] for c in friend.page.context.cookies()})
    win(guest.sit(friend.state()))
    expect(friend.page.get_by_role("heading", name="Fastest so far!")).to_be_visible()
    expect(friend.page.locator("#race-results").get_by_role("link")).to_have_count(2)
    expect(sender.page.locator("#race-status")).to_have_text("You are 2nd of 2.")

    todays = owner.submit("/daily/play/").headers["Location"].split("/")[-2]
    win_on_show(age({"id": todays}, 60))
    expect(sender.page.locator("#outcome-placing")).to_contain_text("on the daily deal")
    expect(sender.button("Beat my time")).to_be_hidden()
    assert re.fullmatch(
        r"FreeCell daily deal, .*\nWon in 1:.*\nNumber .*\nhttp.*/daily/", copied("Share result")
    )


def test_the_result_of_a_race_of_six_shows_its_buttons_on_a_phone(window, player, owner, device):
    race = f"races/{owner.post('races/', difficulty='easy')['id']}/"
    rivals = [device(make_player()) for _ in range(5)]
    for rival in rivals:
        rival.post(f"{race}join/")
    own, *_ = run(race, owner, *rivals)
    table = window(player, PHONE, locale="fr", reduced_motion="reduce")
    table.open(f"/games/{own['id']}/").press(winning_line(own))
    expect(table.page.locator("#race-results li")).to_have_count(6)
    expect(table.page.locator("#outcome-review")).not_to_be_empty(timeout=60_000)
    for screen in (PHONE, PHONE_SIDEWAYS):
        table.page.set_viewport_size(screen["viewport"])
        for part in table.page.locator("#outcome :is(h2, .you, .row > *):visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)
