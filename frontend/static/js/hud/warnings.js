/** All that can end a streak comes here: the player is asked first, or is offered Take back. */

import { contestOf } from "../common/deals.js";
import { gettext } from "../common/gettext.js";
/** @import { GameScreen } from "./screen.js" */
import { ask } from "../common/notices.js";
import { within } from "../common/patience.js";

const PATIENCE_MS = 1500;

/**
 * @param {GameScreen} screen
 * @param {string} answer The label of the button that goes ahead.
 * @param {() => void} take
 */
export async function beforeHelp(screen, answer, take) {
  const { controller, streak } = screen;
  const { session } = controller;
  if (streak.lostByHelp) streak.refresh();
  await within(streak.asking, PATIENCE_MS).catch(() => {});
  if (session !== controller.session || !screen.state?.can.includes("hint")) return;
  const cost = costOfHelp(screen);
  const doubt = session?.isCutOff ? gettext("Offline, a hint is only a guess.") : "";
  askFirst(screen, cost && `${cost} ${doubt}`.trim(), answer, take);
}

/**
 * @param {GameScreen} screen
 * @param {() => void} move
 */
export function beforeMove(screen, move) {
  askFirst(screen, costOfMove(screen.streak), gettext("Play on"), move);
}

/** @param {GameScreen} screen */
export function beforeGivingUp(screen) {
  const cost = `${gettext("Give up this game?")} ${costOfGivingUp(screen)}`.trim();
  askFirst(screen, cost, gettext("Give up"), () => screen.send({ type: "resign" }));
}

/**
 * @param {GameScreen} screen
 * @param {string | undefined} cost
 * @param {string} answer
 * @param {() => void} act
 */
function askFirst({ streak }, cost, answer, act) {
  if (!cost) return act();
  ask(cost, answer, () => {
    streak.giveUp();
    act();
  });
}

/** @param {GameScreen} screen */
export function costOfHelp({ state, streak: { lostByHelp: streak } }) {
  if (!state || !contestOf(state).isDaily)
    return streak
      ? gettext("Playing this deal with help ends your streak of %(streak)s.", { streak })
      : undefined;
  if (!state.ranked) return;
  return streak
    ? gettext("Help makes today’s one try practice, and ends your daily streak of %(streak)s.", {
        streak,
      })
    : gettext("Help makes today’s one try practice.");
}

/** @param {GameScreen["streak"]} streak */
export function costOfMove({ lostByMove: streak, unfinished }) {
  if (!streak) return;
  return unfinished
    ? gettext("A move here gives up your unfinished hand, and your streak of %(streak)s.", {
        streak,
      })
    : gettext("Playing this deal with help ends your streak of %(streak)s.", { streak });
}

/** @param {GameScreen} screen */
function costOfGivingUp({ controller: { slip }, state, streak: { lostByLeaving: streak } }) {
  if (slip && !slip.staysOpen && !streak)
    return gettext("The game that it replaced can then no longer be taken back.");
  if (!state || !contestOf(state).isDaily)
    return streak ? gettext("It ends your streak of %(streak)s.", { streak }) : "";
  return streak
    ? gettext("It ends your one try, and your daily streak of %(streak)s.", { streak })
    : gettext("It ends your one try at this daily deal.");
}

/**
 * What replacing the game on the table does, for beside Take back.
 * @param {GameScreen} screen
 * @param {boolean} restarts
 */
export function noticeOfReplacing({ state, streak: { lostByLeaving: streak } }, restarts) {
  if (state?.terms.one_try) return gettext("The clock of your other game runs on.");
  if (restarts)
    return streak
      ? gettext("Restarted. Win without help to keep your streak of %(streak)s.", { streak })
      : gettext("Restarted.");
  return streak
    ? gettext("New hand dealt. That ends your streak of %(streak)s.", { streak })
    : gettext("New hand dealt.");
}
