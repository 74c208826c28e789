"""The win's flourishes and the cards' sounds, which load after the page."""

import pytest
from playwright.sync_api import expect

from tests.harness.games import arrange, game_at
from tests.harness.network import Network
from tests.harness.waiting import eventually

EFFECT = """(name) => import(new URL(`../effects/${name}.js`,
  document.querySelector("script[src$='play.js']").src))"""
# Every animation of a card, other than its flight to a pile.
FLOURISH = """() => [...document.querySelectorAll("[data-card]")].flatMap((card) =>
  card.getAnimations().filter((each) => !(each instanceof CSSTransition)))"""
RENDER = f"""async () => {{
  const {{ SOUNDS, play }} = await ({EFFECT})("sounds");
  const measure = async (name) => {{
    const audio = new OfflineAudioContext(1, 3 * 44100, 44100);
    play(audio, name, 5, 0);
    const wave = (await audio.startRendering()).getChannelData(0);
    const power = (values) => values.reduce((sum, value) => sum + value * value, 0);
    const slope = power(wave.map((value, at) => value - (wave[at - 1] ?? 0))) / power(wave);
    return {{
      peak: wave.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
      seconds: wave.findLastIndex((value) => Math.abs(value) > 0.001) / 44100,
      hertz: (Math.sqrt(slope) * 44100) / (2 * Math.PI),
    }};
  }};
  const heard = {{}};
  for (const name in SOUNDS) heard[name] = [await measure(name), await measure(name)];
  return heard;
}}"""
COUNT_SOUNDS = """window.rustles = 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...times) {
  rustles++;
  start.apply(this, times);
};"""


def nearly_won(table, player):
    return table.open(f"/games/{game_at(player, arrange('QS KS'))['id']}/")


def win(table):
    table.click("KS")
    expect(table.page.locator("#outcome-title")).to_have_text("You won!")
    expect(table.page.locator("#outcome")).to_be_visible()


def dancing(table):
    return table.page.evaluate(f"({FLOURISH})().length")


def test_a_flourish_only_transforms_and_leaves_the_result_in_reach(window, player):
    table = nearly_won(window(player), player)
    win(table)
    eventually(lambda: dancing(table) == 52)
    changed = table.page.evaluate(f"Object.keys(({FLOURISH})()[0].effect.getKeyframes()[1])")
    assert set(changed) - {"offset", "computedOffset", "easing", "composite"} == {"transform"}
    table.button("New hand").click()
    eventually(lambda: not dancing(table))


def test_no_flourish_follows_itself_even_on_another_page(table):
    choose = f"async (n) => Array.from({{ length: n }}, (await ({EFFECT})('flourishes')).choose)"
    names = table.page.evaluate(choose, 200)
    assert len(set(names)) == 5
    table.page.reload()
    assert table.page.evaluate("localStorage.flourish") == names[-1]
    names += table.page.evaluate(choose, 1)
    assert all(map(str.__ne__, names, names[1:]))


def test_reduced_motion_has_no_flourish_and_sound_waits_for_its_switch(window, player):
    table = window(player, reduced_motion="reduce")
    table.page.add_init_script(COUNT_SOUNDS)
    nearly_won(table, player).page.evaluate(EFFECT, "sounds")
    win(table)
    assert (dancing(table), table.page.evaluate("rustles")) == (0, 0)


def test_a_game_is_won_when_neither_can_be_loaded(window, player):
    player.change_preferences({"sound": True})
    table = window(player)
    table.page.route("**/js/effects/*", lambda route: route.abort())
    win(nearly_won(table, player))
    assert not dancing(table)


def test_both_work_offline(window, player, server):
    player.change_preferences({"sound": True})
    with Network(server.port) as network:
        table = window(player, on=network, service_workers="allow")
        page = table.page
        page.add_init_script(COUNT_SOUNDS)
        nearly_won(table, player)
        eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        network.fail()
        page.reload()
        table.wait_for_cards()
        win(table)
        eventually(lambda: dancing(table) == 52)
        assert page.evaluate("rustles")


def test_sounds_are_short_soft_and_never_quite_the_same(table):
    heard = table.page.evaluate(RENDER)
    for name, (first, second) in heard.items():
        assert 0.03 < first["peak"] < 0.7, name
        assert 0.08 < first["seconds"] < (2 if name == "win" else 0.7), name
        assert first["peak"] != pytest.approx(second["peak"], abs=1e-9), name
    assert heard["refuse"][0]["hertz"] < 1500 < heard["deal"][0]["hertz"]
