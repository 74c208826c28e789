/** Asks before help or giving up costs the player something, and tells them what a new hand did. */

import { contestOf } from "../common/deals.js";
import { gettext } from "../common/gettext.js";
/** @import { GameScreen } from "./screen.js" */
import { toast } from "../common/notices.js";
import { within } from "../common/patience.js";
import { read, write } from "../sync/store.js";

const PATIENCE_MS = 1500;

/**
 * @param {GameScreen} screen
 * @param {string} answer The label of the button that goes ahead.
 * @param {() => void} take
 */
export async function beforeHelp(screen, answer, take) {
  const { controller, streak } = screen;
  const { session } = controller;
  await within(streak.asking, PATIENCE_MS).catch(() => {});
  if (session !== controller.session || !screen.state?.can.includes("hint")) return;
  const cost = costOfHelp(screen);
  if (!cost) return take();
  toast.ask(cost, answer, () => {
    write([["hint-explained", true]]);
    toast.clear();
    take();
  });
}

/** @param {GameScreen} screen */
function costOfHelp({ state, streak: { atStake } }) {
  const oneTry = state?.ranked && state.terms.one_try;
  if (atStake && oneTry)
    return gettext(
      "Help makes today’s one try a practice game, and ends your streak of %(streak)s.",
      { streak: atStake },
    );
  if (atStake) return gettext("Help ends your streak of %(streak)s.", { streak: atStake });
  if (oneTry) return gettext("Help makes today’s one try a practice game.");
  if (state?.ranked && !read("hint-explained"))
    return gettext("Help makes this a practice game, which is not ranked.");
}

/** @param {GameScreen} screen */
export function beforeGivingUp(screen) {
  const { atStake } = screen.streak;
  const isDaily = screen.state && contestOf(screen.state).isDaily;
  const costs = [
    gettext("Give up this game?"),
    isDaily ? gettext("It ends your one try at this daily deal.") : gettext("It counts as a loss."),
    atStake ? gettext("It ends your streak of %(streak)s.", { streak: atStake }) : "",
  ];
  toast.ask(costs.join(" ").trim(), gettext("Give up"), () => screen.send({ type: "resign" }));
}

/**
 * What replacing the game on the table does, for beside Take back.
 * @param {GameScreen} screen
 * @param {boolean} restarts
 */
export function noticeOfReplacing({ state, streak: { atStake, lostByNewHand } }, restarts) {
  if (state?.terms.one_try) return gettext("The clock of your other game runs on.");
  if (restarts && atStake)
    return gettext("Restarted. Win without help to keep your streak of %(streak)s.", {
      streak: atStake,
    });
  if (restarts) return gettext("Restarted, as practice.");
  return lostByNewHand
    ? gettext("New hand dealt. That ends your streak of %(streak)s.", { streak: lostByNewHand })
    : gettext("New hand dealt.");
}
