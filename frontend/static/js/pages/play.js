/** The table's page: which game is open, and what each button does. */

/** @import { Level, State } from "../common/types.js" */
/** @import { Wish } from "../sync/drafts.js" */
import { cellsIn, contestOf, levelLike } from "../common/deals.js";
import { byId, ignoreStrayClicks, inputById, onActions, readBoot } from "../common/dom.js";
import { gettext } from "../common/gettext.js";
import { copy, copyResult, manageShareLink, shareActions } from "../common/links.js";
import { announce, reporting, toast } from "../common/notices.js";
import { leaveStartScreen, showAddress } from "../hud/address.js";
import { showBulletin } from "../hud/bulletin.js";
import { offerNextDeal } from "../hud/deals.js";
import { keepHomeFresh } from "../hud/home.js";
import { bindPreferences, recallPreferences, showSampleCards } from "../hud/preferences.js";
import { GameScreen } from "../hud/screen.js";
import { nextDeal } from "../hud/toolbar.js";
import { beforeGivingUp, beforeHelp, costOfHelp, noticeOfReplacing } from "../hud/warnings.js";
import { Puzzles } from "../modes/puzzles.js";
import { Race } from "../modes/race.js";
import { Tournament } from "../modes/tournament.js";
import { arrived } from "../sync/arrival.js";
import { Controller } from "../sync/controller.js";
import { draftPreview } from "../sync/drafts.js";
import { dealTitle } from "../table/narration.js";
import { bindMasthead } from "./masthead.js";

const boot = readBoot();
const { preferences } = boot;
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const settings = /** @type {HTMLDialogElement} */ (byId("settings"));
const keys = /** @type {HTMLDialogElement} */ (byId("keys"));
/** Whether the page has opened what its address asked for. */
let hasOpened = false;

/** @type {Controller} */
const controller = new Controller(boot, {
  opened() {
    if (hasOpened && document.body.dataset.screen === "start") leaveStartScreen();
    showScreen("game");
    screen.reset();
  },
  changed: () => screen.draw(),
  ticked() {
    screen.drawMessages();
    race.drawProgress();
  },
  refused: (message) => screen.refuse(message),
  replacing: (restarts) => noticeOfReplacing(screen, restarts),
});
export const screen = new GameScreen({
  controller,
  act: (action) => actions[action](document.body),
  shown: follow,
});
const openGame = () => controller.gameId;
const race = new Race(
  (gameId) => gameId === openGame() || controller.open(gameId),
  () => screen.send({ type: "resign" }),
  (gameId) => (gameId === openGame() && controller.session?.state?.elapsed_ms) || 0,
);
const puzzles = new Puzzles(screen);
const tournament = new Tournament(controller);

bindMasthead();
bindPreferences(preferences, (name) => {
  screen.table.fit();
  if (name === "autoplay") screen.send({ type: "autoplay", on: preferences.autoplay });
});

/** @param {"start" | "lobby" | "game"} name */
function showScreen(name) {
  document.body.dataset.screen = name;
}

/** @param {State} state */
function follow(state) {
  puzzles.follow(state);
  tournament.follow(state);
  const { raceId } = contestOf(state);
  if (!raceId) race.close();
  else if (raceId !== race.id) race.open(raceId);
  const { puzzle } = state;
  const address = puzzle ? `/puzzles/${puzzle.number}/` : `/games/${openGame()}/`;
  if ((puzzle || openGame()) && ![address, `/races/${race.id}/`].includes(location.pathname))
    showAddress(address);
}

/** @param {Wish} wish */
async function replace(wish) {
  menu.close();
  await arrived;
  if (!(await reporting(controller.deal(wish))) || !screen.state) return;
  screen.keyboard.cursor.update(true);
  announce(gettext("%(deal)s is dealt. Press ? for the keys.", { deal: dealTitle(screen.state) }));
}

function restart() {
  if (screen.state?.puzzle) return puzzles.retry();
  const deal = screen.state?.deal ?? boot.deal;
  if (openGame() && !controller.session?.isDenied) replace({});
  else if (deal) replace({ deal, cells: screen.state?.cells.length ?? boot.cells });
}

function takeBack() {
  controller.takeBack();
  screen.keyboard.cursor.update(true);
}

/** @type {Record<string, (button: HTMLElement, event?: MouseEvent) => unknown>} */
export const actions = {
  // The second half of a double click would replace the new hand, and lose the old one.
  level: (button, event) =>
    (event?.detail ?? 0) > 1 ||
    replace({ difficulty: /** @type {Level} */ (button.dataset.level) }),
  restart: (_, event) => (event?.detail ?? 0) > 1 || restart(),
  "new-hand": () => replace({ difficulty: screen.state ? levelLike(screen.state) : "normal" }),
  "next-deal": (button, event) => {
    const deal = Number(button.dataset.deal) || (screen.state && nextDeal(screen.state));
    if (deal && (event?.detail ?? 0) < 2) replace({ deal, cells: screen.state?.cells.length });
  },
  "take-back": takeBack,
  hint: () => beforeHelp(screen, gettext("Take the hint"), () => screen.send({ type: "hint" })),
  outlook: (_, event) => {
    const { indicator } = screen.coach;
    if (!indicator.checked || !costOfHelp(screen)) return;
    event?.preventDefault();
    menu.close();
    beforeHelp(screen, gettext("Show it"), () => screen.coach.showOutlook(true));
  },
  undo: () => screen.send({ type: "undo" }),
  redo: () => screen.send({ type: "redo" }),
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
  settings: () => {
    menu.close();
    showSampleCards();
    settings.showModal();
  },
  keys: () => {
    menu.close();
    keys.showModal();
  },
  "copy-result": copyResult,
  ...shareActions(openGame),
  ...race.actions,
  ...puzzles.actions,
  ...tournament.actions,
};
onActions(actions);
ignoreStrayClicks();

// Following the link would only load this table again.
byId("deal-link").addEventListener("click", async (event) => {
  if (event.ctrlKey || event.metaKey || !screen.state?.deal) return;
  event.preventDefault();
  const link = location.origin + byId("deal-link").getAttribute("href");
  toast.show((await copy(link)) ? gettext("A link to this deal is copied.") : link, {}, 5);
});
for (const dialog of [menu, settings, keys]) {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
byId("deal-by-number").addEventListener("submit", (event) => {
  event.preventDefault();
  replace({ deal: inputById("deal-number").value });
});

await arrived;
recallPreferences(preferences, Boolean(boot.offline));
screen.table.fit();
// The service worker gives one page for every address.
const [, kind, named] = boot.offline ? location.pathname.split("/") : [];
const deal = kind === "deal" ? Number(named) : boot.deal;
const cells = boot.cells ?? cellsIn(location.search);
const level = /** @type {Level | null} */ (new URLSearchParams(location.search).get("level"));
if (kind === "settings") actions.settings(document.body);
else if (boot.race) {
  showScreen("lobby");
  race.open(boot.race);
} else if (location.pathname.startsWith("/puzzles/")) {
  await puzzles.open(Number(location.pathname.split("/")[2]) || undefined);
} else if (boot.preview) {
  const draft = draftPreview(boot, boot.preview);
  controller.open(draft.state.id, { draft, fresh: true });
} else if (deal) await replace({ deal, cells });
else if (level) {
  // Or a reload would deal again.
  showAddress(location.pathname);
  await replace({ difficulty: level });
} else if (!controller.isDealing && !controller.session) {
  const game = kind === "games" ? named : boot.game;
  if (location.pathname === "/") controller.resume();
  else if (game) controller.open(game, { fresh: boot.offline });
}
hasOpened = true;
if (boot.offline) offerNextDeal();
keepHomeFresh();
showBulletin();
screen.drawMessages();
