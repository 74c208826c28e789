/** Sequences that once went wrong. The invariants are checked after each, as well as its own. */
import assert from "node:assert/strict";

const tabOf = (world, name = "A") => world.device(name).front;
const movesIn = ({ log }) => log.filter(({ type }) => type === "moved").length;
const wins = ({ games }) => games.filter((game) => game.listed_ms !== null);

/** Plays the actions, and then looks at what is stored. */
const after =
  (actions, check = () => {}) =>
  async (world) => {
    await world.play(actions);
    check(await world.finish(), world);
  };

/** Plays the actions, and then looks at the tab before anything is mended. */
const showing = (actions, check) => async (world) => {
  await world.play(actions);
  check(tabOf(world), world);
  await world.finish();
};

/** The last action must put other cards on show in time. */
const within = (milliseconds, actions, last) => async (world) => {
  await world.play(actions);
  const before = tabOf(world).screen?.id;
  await world.play(`${last}!`);
  const isShown = () => ![undefined, before].includes(tabOf(world).screen?.id);
  await world.clock.pass(milliseconds, isShown);
  assert(isShown(), `no cards within ${milliseconds} ms`);
  await world.finish();
};

const fiveMoves = ({ games }) => assert.equal(movesIn(games[0]), 5);
const oneListedWin = (stored) => {
  assert.equal(wins(stored).length, 1, "listed wins");
  assert.equal(stored.streaks.easy, 1, "the streak");
};
const isTold = (_, world) => assert(tabOf(world).client.notices.length, "no notice");
const OFFLINE_PAUSE = "deal, move, move, cut, pause";
const STALLED_RESUME = "pause, stall, resume, move, wait 5, mend, wait 1, undo,";
const TWO_LINES = "deal, B: show, cut, move 1, B: move 2";

export const NAMED = {
  "a new hand is taken back while paused offline": after(
    `${OFFLINE_PAUSE}, deal, take-back, resume, move, move, move`,
    fiveMoves,
  ),
  "a restart is taken back while paused offline": after(
    `${OFFLINE_PAUSE}, restart, take-back, resume, move, move, move`,
    fiveMoves,
  ),
  "Finish is pressed before it is offered": after("deal, move, finish, wait 3", (stored, world) => {
    assert.equal(stored.games[0].pauses, 0, "pauses");
    assert.equal(tabOf(world).socketsOpened, 1, "sockets");
  }),
  "the daily deal is paused offline": showing("daily, move, cut, pause", ({ screen }) =>
    assert.equal(screen.status, "playing"),
  ),
  "the answer to Take back is lost": after(
    "deal, move, deal, lose-answer cut, take-back, wait 4, win",
    oneListedWin,
  ),
  "the answer to a new hand is lost, and it is taken back": after(
    "deal, move, lose-answer cut, deal, wait 4, take-back, win",
    oneListedWin,
  ),
  "the answer to a new hand is lost": after(
    "deal, move, lose-answer cut, deal, wait 4, move",
    ({ games }) => assert.equal(games.filter(({ status }) => status !== "abandoned").length, 1),
  ),
  "the socket names a new hand whose answer is lost, and the line is cut": after(
    "deal, move, lose-answer, deal!, wait 0.03, cut, wait 4, take-back, win",
    oneListedWin,
  ),
  "a game is resumed on a stalled line": after(
    `deal, ${STALLED_RESUME.repeat(4)} win`,
    oneListedWin,
  ),
  "a tab is shown on a stalled line": after(
    "deal, move, hide, wait 5, stall, show, wait 5, mend, wait 1, win",
    oneListedWin,
  ),
  "a game is looked at offline, and reconnects hidden": after(
    "deal, move, hide, cut, wait 20, show, wait 8, hide, mend, wait 5, show, win",
    oneListedWin,
  ),
  "a hand is given up offline while another device replaces it": after(
    "deal, win, deal, B: show, cut, move, resign, B: deal",
    ({ streaks }) => assert.equal(streaks.easy, 0),
  ),
  "a game is taken back after its time is up": after(
    "prefer time_limit on, deal, move, wait 25, deal, wait 11, take-back",
    ({ games }) => assert.deepEqual([games[0].status, games[0].elapsed_ms], ["lost", 30_000]),
  ),
  "a win within the limit is held up until after it": after(
    "prefer time_limit on, deal, stall, win, deal, wait 28",
  ),
  "time away from a new hand is not charged by Take back": after(
    "deal, move, deal, hide, wait 3600, show, take-back, win",
    ({ games }) => assert(games[0].listed_ms < 10_000 && games[0].pauses, "charged, or no pause"),
  ),
  "a puzzle is restarted offline": after(
    "puzzle, move, resign, cut, restart, move, move, move, move, move",
  ),
  "time runs out while a new hand is on its way": after(
    "prefer time_limit on, deal, wait 28, lose-answer silent, deal",
  ),
  "two tabs share a game on a silent line": after(
    "deal, new-tab, silence, move, other-tab, move 1, wait 12",
    ({ games }) => assert.deepEqual(games.map(movesIn), [2]),
  ),
  "time runs out offline": showing("prefer time_limit on, deal, cut, wait 31", ({ screen }) =>
    assert.deepEqual([screen.status, screen.elapsed_ms], ["lost", 30_000]),
  ),
  "a hidden tab is not charged": after("deal, move, hide, wait 28, show, win", ({ games }) =>
    assert(games[0].listed_ms < 10_000, `listed at ${games[0].listed_ms} ms`),
  ),
  async "time on show is reported by a page with no table"(world) {
    await world.play("deal, cut, wait 5, close, mend, browse, wait 1");
    assert(world.call("stored").games[0].elapsed_ms > 5000, "not charged");
  },
  async "the server has lost a game in which moves wait"(world) {
    await world.play("choose 1, move, cut, move, wait 40");
    world.call("lose_games");
    await world.play("mend, wait 5");
    assert.deepEqual(world.call("stored").games.map(movesIn), [2]);
    isTold(null, world);
  },

  "another device moves and deals meanwhile": after(`${TWO_LINES}, B: deal`, isTold),
  "a notice outlasts the next move": after(`${TWO_LINES}, mend, wait 5, move, wait 30`, isTold),
  "moves kept apart can be continued": after(TWO_LINES, ({ games }) =>
    assert.match(games.find((game) => game.opened_as === "fork").status, /playing|paused/),
  ),
  "only the leaderboards were visited before going offline": after(
    "browse, wait 2, cut, home, choose 1, move, move",
    ({ games }) => assert.deepEqual(games.map(movesIn), [2]),
  ),
  // These two end with the device signed out, so nothing is left to settle.
  async "the password is changed elsewhere"(world) {
    await world.play("deal, move");
    world.call("change_password");
    await world.play("wait 10, deal, wait 2");
    const { screen, client } = tabOf(world);
    assert.deepEqual([screen, client.isAskedToSignIn], [null, true]);
  },
  async "the account is deleted elsewhere"(world) {
    await world.play("deal, move");
    const { id } = tabOf(world).screen;
    world.call("delete_account");
    await world.play("wait 20, cut, home, wait 2");
    assert(![...world.device("A").disk.values.keys()].join().includes(id), "still on the disk");
    assert.equal(tabOf(world).screen?.id, undefined, "still on show");
  },
  "the other device follows a deal after a win": after("deal, B: show, win, deal", (_, world) =>
    assert.equal(tabOf(world, "B").screen.id, tabOf(world).screen.id),
  ),

  "the database never opens": within(2000, "deal, close, disk hung-open, browse", "home"),
  "the database never answers": within(2000, "deal, close, disk hung-read, browse", "home"),
  "the database closes without a word": after(
    "deal, disk closed-silently, move, cut, move, wait 1, reload",
    ({ games }) => assert.equal(movesIn(games[0]), 2),
  ),
  "the database closes and says so": after(
    "deal, cut, disk closed, move, move, wait 1, reload",
    ({ games }) => assert.equal(movesIn(games[0]), 2),
  ),
  "the disk is full": showing("deal, cut, disk full, move, wait 3", ({ client }) =>
    assert.equal(client.isStoring, false),
  ),
  "the disk is full for a while": after(
    "deal, cut, disk full, move, disk mended, move, wait 10, reload",
    ({ games }) => assert.equal(movesIn(games[0]), 2),
  ),
  "Back returns to a table that has been played on": showing(
    "deal, cut, move, leave, move, move, back, wait 1",
    ({ screen }) => assert.equal(screen.moves, 3),
  ),
  "waiting moves ask for lasting storage": showing("deal, cut, move, wait 3", ({ device }) =>
    assert(device.isPersistent, "persist() was not called"),
  ),
  "a hand is dealt on a silent line": within(3000, "deal, silence, move", "deal"),
  "a puzzle is dealt on a silent line": within(3000, "deal, wait 1, silence, move", "puzzle"),
};
