/** The table's page: which game is open, and what each button does. */

/** @import { State } from "../common/types.js" */
import { request } from "../common/api.js";
import { contestOf } from "../common/deals.js";
import { byId, onActions, readBoot } from "../common/dom.js";
import { copy, manageShareLink, shareActions } from "../common/links.js";
import { announce, reporting, toast } from "../common/notices.js";
import { bindPreferences } from "../play/preferences.js";
import { Race } from "../play/race.js";
import { GameScreen } from "../play/screen.js";
import { dealTitle } from "../table/narration.js";

const TAKE_BACK_SECONDS = 15;

const boot = readBoot();
const { preferences } = boot;
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const keys = /** @type {HTMLDialogElement} */ (byId("keys"));
let dealing = false;

const screen = new GameScreen({
  preferences,
  act: (action) => actions[action](document.body),
  arrived: follow,
  firstInput: async () => {
    const state = await deal({ deal: boot.deal });
    if (!state) return;
    screen.session?.connect(state.id);
    history.replaceState(null, "", `/games/${state.id}/`);
  },
});
const race = new Race(
  (gameId) => gameId === openGame() || open(gameId, null),
  () => screen.send({ type: "resign" }),
);
const saved = bindPreferences(preferences, (name) => {
  if (name === "autoplay" && isUnfinished())
    screen.send({ type: "autoplay", on: preferences.autoplay });
});

const openGame = () => screen.session?.gameId ?? "";
const isUnfinished = () => ["playing", "paused"].includes(screen.state?.status ?? "");

/** @param {"start" | "lobby" | "game"} name */
function showScreen(name) {
  document.body.dataset.screen = name;
}

/**
 * @param {string} gameId
 * @param {State | null} state
 */
function open(gameId, state) {
  showScreen("game");
  screen.open(gameId, state);
  if (state) follow(state);
  if (location.pathname !== `/races/${race.id}/`)
    history.replaceState(null, "", `/games/${gameId}/`);
}

/** @param {State} state */
function follow(state) {
  if (state.replaced_by) return dealing || open(state.replaced_by, null);
  const { raceId } = contestOf(state);
  if (!raceId) race.close();
  else if (raceId !== race.id) race.open(raceId);
}

/**
 * @param {object} wish
 * @returns {Promise<State | undefined>}
 */
async function deal(wish) {
  if (dealing) return;
  dealing = true;
  await saved();
  const state = await reporting(request("POST", "games/", { ...wish, attended: true }));
  dealing = false;
  // The hand may have been dealt though its answer was lost.
  if (!state && screen.state) follow(screen.state);
  return state;
}

/** @param {object} wish */
async function replace(wish) {
  const old = openGame() && isUnfinished() ? screen.state : null;
  menu.close();
  const state = await deal({ ...wish, replaces: openGame() || undefined });
  if (!state || state.id === old?.id) return;
  open(state.id, state);
  announce(`${dealTitle(state)} is dealt. Press ? for the keys.`);
  screen.keyboard.cursor.update(true);
  if (!old) return;
  const back = () => takeBack(old);
  if (old.contest) toast.show("The clock of your other game runs on.", { "Go back to it": back });
  else {
    const news = state.deal === old.deal ? "Restarted, as practice." : "New hand dealt.";
    toast.show(news, { "Take back": back }, TAKE_BACK_SECONDS);
  }
}

/** @param {State} old */
async function takeBack({ id, contest }) {
  // A daily deal or a race is never abandoned, so it only needs opening again.
  const state = await reporting(
    contest ? request("GET", `games/${id}/`) : request("POST", `games/${id}/take-back/`),
  );
  if (state) open(id, state);
}

/**
 * @param {string} question
 * @param {string} answer
 * @param {() => void} act
 */
const ask = (question, answer, act) =>
  toast.show(question, { [answer]: act, Cancel: () => toast.clear() }, 10);

/** @param {string} type */
const sendIfOffered = (type) => () => {
  if (!byId(type).matches(":disabled")) screen.send({ type });
};

/** @type {Record<string, (button: HTMLElement, event?: MouseEvent) => unknown>} */
const actions = {
  // The second half of a double click would replace the new hand, and lose the old one.
  level: (button, event) =>
    (event?.detail ?? 0) > 1 ||
    replace({ difficulty: button.dataset.level, time_limit: preferences.time_limit }),
  restart: (_, event) => (event?.detail ?? 0) > 1 || replace(openGame() ? {} : { deal: boot.deal }),
  hint: () => {
    const take = sendIfOffered("hint");
    const oneTry =
      screen.state?.contest && screen.state.ranked && screen.state.can.includes("hint");
    if (oneTry) ask("A hint makes today’s one try a practice game.", "Take the hint", take);
    else take();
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
    screen.send({ type: "hint" });
    screen.coach.startShowing();
  },
  "stop-showing": () => {
    screen.coach.stopShowing();
    screen.coach.changed();
  },
  resign: () => {
    menu.close();
    const isDaily = screen.state && contestOf(screen.state).isDaily;
    const cost = isDaily ? "It ends your one try at this daily deal." : "It counts as a loss.";
    ask(`Give up this game? ${cost}`, "Give up", () => screen.send({ type: "resign" }));
  },
  menu: () => {
    byId("menu-game").hidden = !openGame();
    menu.showModal();
    if (openGame()) manageShareLink("GET", openGame());
  },
  keys: () => keys.showModal(),
  ...shareActions(openGame),
  ...race.actions,
};
onActions(actions);

// Following the link would only load this table again.
byId("deal-link").addEventListener("click", async (event) => {
  if (event.ctrlKey || event.metaKey || !screen.state?.deal) return;
  event.preventDefault();
  const link = `${location.origin}/deal/${screen.state.deal}/`;
  toast.show((await copy(link)) ? "A link to this deal is copied." : link, {}, 5);
});
for (const dialog of [menu, keys]) {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
for (const form of document.querySelectorAll("form.deal-number")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [field] = form.getElementsByTagName("input");
    replace({ deal: field.value, time_limit: preferences.time_limit });
  });
}

if (boot.race) {
  showScreen("lobby");
  race.open(boot.race);
} else if (boot.game) open(boot.game, null);
else if (boot.preview) {
  showScreen("game");
  screen.open(null, boot.preview);
} else if (boot.deal) await replace({ deal: boot.deal });
