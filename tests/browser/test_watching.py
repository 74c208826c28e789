from playwright.sync_api import expect

from tests.harness.lines import position_of, winning_line


def test_a_watcher_follows_a_restart_at_the_table(window, player, owner):
    state = owner.new_game()
    table = window(player, reduced_motion="reduce").open(f"/games/{state['id']}/")
    watcher = window().open(f"/watch/{owner.share(state['id'])}/")
    line = winning_line(state)
    table.play(line[:2])
    watcher.expect_moves(2)
    table.button("Restart").click()
    watcher.expect_moves(0)
    table.expect_position(position_of(state))
    table.play(line[:1])
    watcher.expect_moves(1)
    expect(watcher.button("Watch the replay")).to_be_hidden()
