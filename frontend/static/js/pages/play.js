/** The table's page: which game is open, and what each button does. */

import { cellsIn, contestOf, dealAddress, levelLike, STANDARD_CELLS } from "../common/deals.js";
import { byId, onActions, readBoot } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
/** @import { Level, State } from "../common/types.js" */
/** @import { Wish } from "../play/dealer.js" */
import { copy, copyResult, manageShareLink, shareActions } from "../common/links.js";
import { announce, reporting, toast } from "../common/notices.js";
import { arrived } from "../device/arrival.js";
import { read, watch, write } from "../device/store.js";
import { Dealer } from "../play/dealer.js";
import { gameToResume, isUnfinished } from "../play/foresight.js";
import { keepHomeFresh } from "../play/home.js";
import { bindPreferences, recallPreferences } from "../play/preferences.js";
import { Puzzles } from "../play/puzzles.js";
import { Race } from "../play/race.js";
import { GameScreen } from "../play/screen.js";
import { forgetSlip, noteSlip, slipBefore } from "../play/slip.js";
import { nextDeal } from "../play/toolbar.js";
import { beforeGivingUp, beforeHelp, newsOfReplacing } from "../play/warnings.js";
import { lineFrom } from "../table/line.js";
import { dealTitle } from "../table/narration.js";

const boot = readBoot();
const { preferences } = boot;
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const keys = /** @type {HTMLDialogElement} */ (byId("keys"));
const dealer = new Dealer(boot);
/** Whether one game is giving way to another, which happens one at a time. */
let changing = false;

const screen = new GameScreen({
  boot,
  act: (action) => actions[action](document.body),
  shown: follow,
});
const race = new Race(
  (gameId) => gameId === openGame() || open(gameId),
  () => screen.send({ type: "resign" }),
);
const puzzles = new Puzzles(screen, dealer, open);

bindPreferences(preferences, (name) => {
  screen.table.fit();
  if (name === "autoplay" && isUnfinished(screen.state))
    screen.send({ type: "autoplay", on: preferences.autoplay });
});

/** Empty while a visitor is only looking at a deal. */
const openGame = () => (screen.session?.relay ? screen.session.gameId : "");

/** @param {"start" | "lobby" | "game"} name */
function showScreen(name) {
  document.body.dataset.screen = name;
}

/**
 * @param {string} gameId
 * @param {Parameters<GameScreen["open"]>[1]} [options]
 */
function open(gameId, options) {
  showScreen("game");
  screen.open(gameId, options);
  showAddress();
}

function showAddress() {
  const puzzle = screen.state?.puzzle;
  const address = puzzle ? `/puzzles/${puzzle.number}/` : `/games/${openGame()}/`;
  if (
    (puzzle || (screen.state && openGame())) &&
    ![address, `/races/${race.id}/`].includes(location.pathname)
  )
    history.replaceState(null, "", address);
}

/** @param {State} state */
function follow(state) {
  puzzles.follow(state);
  if (state.replaced_by) return changing || queueMicrotask(() => openSuccessor(state));
  const { raceId } = contestOf(state);
  if (!raceId) race.close();
  else if (raceId !== race.id) race.open(raceId);
  showAddress();
}

/** @param {State} state */
function openSuccessor({ id, replaced_by }) {
  if (replaced_by && id === openGame() && screen.state?.replaced_by) open(replaced_by);
}

/** @param {() => Promise<string>} change Gives the game to open. */
async function changeGame(change) {
  if (changing) return;
  changing = true;
  const gameId = await reporting(arrived.then(change)).finally(() => {
    changing = false;
  });
  if (gameId) {
    open(gameId, { fresh: true });
    screen.keyboard.cursor.update(true);
  } else if (screen.state) {
    // The hand may have been dealt though its answer was lost.
    follow(screen.state);
  }
  return gameId;
}

/** @param {Wish} wish */
async function replace(wish) {
  const isWhole = !screen.state?.puzzle;
  const old = openGame() && isWhole && isUnfinished(screen.state) ? screen.state : null;
  const sameDeal =
    String(wish.deal) === String(old?.deal) && (wish.cells ?? STANDARD_CELLS) === old?.cells.length;
  const restarts = !wish.difficulty && (wish.deal === undefined || sameDeal);
  menu.close();
  // A daily deal or a race restarts in place, with its clock running.
  if (old?.contest && restarts) return old.moves && screen.send({ type: "rewind", moves: 0 });
  const dealt = await changeGame(async () => {
    const news = newsOfReplacing(screen, restarts);
    const gameId = await dealer.deal(wish, screen.session);
    if (old) noteSlip(old, gameId, news);
    return gameId;
  });
  if (dealt && screen.state)
    announce(
      gettext("%(deal)s is dealt. Press ? for the keys.", { deal: dealTitle(screen.state) }),
    );
}

function restart() {
  if (screen.state?.puzzle) return puzzles.retry();
  const deal = screen.state?.deal ?? boot.deal;
  if (openGame() && !screen.session?.isDenied) replace({});
  else if (deal) replace({ deal, cells: screen.state?.cells.length ?? boot.cells });
}

function takeBack() {
  const { session } = screen;
  const slip = slipBefore(openGame());
  if (!session || !slip) return;
  changeGame(async () => {
    // A daily deal or a race is never abandoned, so it only needs opening again.
    if (!slip.oneTry) await dealer.takeBack(slip.id, session);
    forgetSlip(session.gameId);
    return slip.id;
  });
}

/** @param {string} type */
const sendIfOffered = (type) => () => {
  if (!byId(type).matches(":disabled")) screen.send({ type });
};

/** @type {Record<string, (button: HTMLElement, event?: MouseEvent) => unknown>} */
const actions = {
  // The second half of a double click would replace the new hand, and lose the old one.
  level: (button, event) =>
    (event?.detail ?? 0) > 1 ||
    replace({ difficulty: /** @type {Level} */ (button.dataset.level) }),
  restart: (_, event) => (event?.detail ?? 0) > 1 || restart(),
  "new-hand": () => replace({ difficulty: screen.state ? levelLike(screen.state) : "normal" }),
  "next-deal": (_, event) => {
    const deal = screen.state && nextDeal(screen.state);
    if (deal && (event?.detail ?? 0) < 2) replace({ deal, cells: screen.state?.cells.length });
  },
  "take-back": takeBack,
  hint: () => beforeHelp(screen, gettext("Take the hint"), sendIfOffered("hint")),
  outlook: (_, event) => {
    const { indicator } = screen.coach;
    if (!indicator.checked || !screen.streak.atStake) return;
    event?.preventDefault();
    menu.close();
    beforeHelp(screen, gettext("Show it"), () => {
      indicator.checked = true;
      screen.coach.changed();
    });
  },
  undo: sendIfOffered("undo"),
  redo: sendIfOffered("redo"),
  pause: () => screen.send({ type: screen.state?.status === "paused" ? "resume" : "pause" }),
  finish: () => screen.send({ type: "finish" }),
  "go-back": () => {
    const { state } = screen;
    const moves = state && (state.advice ?? screen.coach.outlookFor(state))?.back_to;
    if (typeof moves === "number") screen.send({ type: "rewind", moves });
  },
  "show-me": () => {
    menu.close();
    beforeHelp(screen, gettext("Show me"), () => {
      screen.send({ type: "hint" });
      screen.coach.startShowing();
    });
  },
  "stop-showing": () => {
    screen.coach.stopShowing();
    screen.coach.changed();
  },
  resign: () => {
    menu.close();
    beforeGivingUp(screen);
  },
  menu: () => {
    byId("menu-game").hidden = !openGame();
    menu.showModal();
    if (openGame()) manageShareLink("GET", openGame());
  },
  keys: () => keys.showModal(),
  "copy-result": copyResult,
  ...shareActions(openGame),
  ...race.actions,
  ...puzzles.actions,
};
onActions(actions);

// Following the link would only load this table again.
byId("deal-link").addEventListener("click", async (event) => {
  if (event.ctrlKey || event.metaKey || !screen.state?.deal) return;
  event.preventDefault();
  const link = location.origin + dealAddress(screen.state);
  toast.show((await copy(link)) ? gettext("A link to this deal is copied.") : link, {}, 5);
});
for (const dialog of [menu, keys]) {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
for (const form of document.querySelectorAll("form.deal-number")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [field] = form.getElementsByTagName("input");
    replace({ deal: field.value });
  });
}

function tellNotice() {
  const notice = read("notice");
  if (!notice || document.hidden) return;
  write([["notice", undefined]]);
  toast.show(notice, { [gettext("My games")]: () => location.assign("/games/") }, 20);
}

await arrived;
recallPreferences(preferences, Boolean(boot.offline));
screen.table.fit();
// The service worker gives one page for every address.
const [, kind, named] = boot.offline ? location.pathname.split("/") : [];
const deal = kind === "deal" ? Number(named) : boot.deal;
const cells = boot.cells ?? cellsIn(location.search);
const game = kind === "games" ? named : location.pathname === "/" ? gameToResume(boot) : boot.game;
if (boot.race) {
  showScreen("lobby");
  race.open(boot.race);
} else if (location.pathname.startsWith("/puzzles/")) {
  await puzzles.deal(Number(location.pathname.split("/")[2]) || undefined);
} else if (boot.preview) {
  const draft = dealer.draft(
    { deal, cells },
    { state: boot.preview, line: lineFrom(boot.preview) },
  );
  open(draft.state.id, { draft, fresh: true });
} else if (deal) await replace({ deal, cells });
else if (game && !changing) open(game, { fresh: boot.offline });
keepHomeFresh();
watch(tellNotice);
tellNotice();
