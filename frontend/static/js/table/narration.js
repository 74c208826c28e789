/** What has happened, in words. */

/** @import { Review, State } from "../common/types.js" */
import { contestOf } from "../common/deals.js";
import { cardName, pileName } from "./cards.js";

/** @param {{ deal: number | null, deal_name: string | null, contest?: string | null, puzzle?: State["puzzle"] }} game */
export function dealTitle({ deal, deal_name, contest, puzzle }) {
  if (puzzle) return `Puzzle ${puzzle.number}`;
  if (deal) return deal_name ?? `Deal ${deal}`;
  if (contest?.startsWith("challenge:")) return "Beat my time";
  return contestOf({ contest }).raceId ? "Race" : "Daily deal";
}

/** @param {number} count */
export const countMoves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;

/** @param {State} state */
export function describeLastEvent({ last, sent_home: sent, moves }) {
  if (last?.card && last.to) {
    const home = sent.length > 4 ? `${sent.length} cards` : sent.map(cardName).join(", ");
    return `${cardName(last.card)} to ${pileName(last.to)}.${home && ` Sent home: ${home}.`}`;
  }
  if (last?.type === "undone" || last?.type === "rewound") return `Undone, to move ${moves}.`;
  return last?.type === "redone" ? `Redone, to move ${moves}.` : "";
}

/** @param {Review} review */
export function describeReview({ moves, par, verdict, mistake }, won = false) {
  const against = par === null ? "" : `Par is ${par}. `;
  if (won && par !== null) {
    const gap = Math.abs(moves - par);
    return gap
      ? `${countMoves(gap)} ${moves > par ? "over" : "under"} the par of ${par}.`
      : "Exactly par.";
  }
  if (mistake) {
    const move = `the ${cardName(mistake.card)} to ${pileName(mistake.to)}`;
    return `${against}Move ${mistake.number}, ${move}, lost the game.`;
  }
  return against + (verdict === "winnable" && !won ? "It could still have been won." : "");
}
