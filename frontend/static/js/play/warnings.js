/** Asks before help or giving up costs the player something, and tells them what a new hand did. */

/** @import { GameScreen } from "./screen.js" */
import { contestOf } from "../common/deals.js";
import { toast } from "../common/notices.js";
import { within } from "../device/outbox.js";
import { read, write } from "../device/store.js";

const PATIENCE_MS = 1500;

/**
 * @param {GameScreen} screen
 * @param {string} answer The label of the button that goes ahead.
 * @param {() => void} take
 */
export async function beforeHelp(screen, answer, take) {
  const { session, streak } = screen;
  await within(streak.asking, PATIENCE_MS).catch(() => {});
  if (session !== screen.session || !screen.state?.can.includes("hint")) return;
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
  const oneTry = state?.ranked && state.contest;
  if (atStake && oneTry)
    return `Help makes today’s one try a practice game, and ends your streak of ${atStake}.`;
  if (atStake) return `Help ends your streak of ${atStake}.`;
  if (oneTry) return "Help makes today’s one try a practice game.";
  if (state?.ranked && !read("hint-explained"))
    return "Help makes this a practice game, which is not ranked.";
}

/** @param {GameScreen} screen */
export function beforeGivingUp(screen) {
  const { atStake } = screen.streak;
  const isDaily = screen.state && contestOf(screen.state).isDaily;
  const costs = [
    "Give up this game?",
    isDaily ? "It ends your one try at this daily deal." : "It counts as a loss.",
    atStake ? `It ends your streak of ${atStake}.` : "",
  ];
  toast.ask(costs.join(" ").trim(), "Give up", () => screen.send({ type: "resign" }));
}

/**
 * What replacing the game on the table does, for beside Take back.
 * @param {GameScreen} screen
 * @param {boolean} restarts
 */
export function newsOfReplacing({ state, streak: { atStake, lostByNewHand } }, restarts) {
  if (state?.contest) return "The clock of your other game runs on.";
  if (restarts && atStake) return `Restarted. Win without help to keep your streak of ${atStake}.`;
  if (restarts) return "Restarted, as practice.";
  return lostByNewHand
    ? `New hand dealt. That ends your streak of ${lostByNewHand}.`
    : "New hand dealt.";
}
