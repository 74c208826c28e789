/** What has happened, in words. */

import { contestOf } from "../common/deals.js";
import { gettext, ngettext } from "../common/gettext.js";
/** @import { Review, State } from "../common/types.js" */
import { cardName, cardNoun, pileNoun } from "./cards.js";

/** @param {{ deal: number | null, deal_name: string | null, contest?: string | null, puzzle?: State["puzzle"] }} game */
export function dealTitle({ deal, deal_name, contest, puzzle }) {
  if (puzzle) return gettext("Puzzle %(number)s", { number: puzzle.number });
  if (deal) return deal_name ?? gettext("Deal %(number)s", { number: deal });
  if (contestOf({ contest }).tournamentId)
    return gettext("Tournament, deal %(number)s", { number: contest?.split(":")[2] ?? "" });
  if (contest?.startsWith("challenge:")) return gettext("Beat my time");
  return contestOf({ contest }).raceId ? gettext("Race") : gettext("Daily deal");
}

/** @param {number} count */
export const countMoves = (count) => ngettext("%(count)s move", "%(count)s moves", count);

/** @param {Pick<State, "last" | "sent_home" | "moves">} state */
export function describeLastEvent({ last, sent_home: sent, moves }) {
  if (last?.card && last.to) {
    const moved = gettext("%(card)s to %(pile)s.", {
      card: cardNoun(last.card),
      pile: pileNoun(last.to),
    });
    if (!sent.length) return moved;
    const home =
      sent.length > 4
        ? ngettext("Sent home: %(count)s card.", "Sent home: %(count)s cards.", sent.length)
        : gettext("Sent home: %(cards)s.", { cards: sent.map(cardName).join(", ") });
    return `${moved} ${home}`;
  }
  if (last?.type === "undone" || last?.type === "rewound")
    return gettext("Undone, to move %(number)s.", { number: moves });
  return last?.type === "redone" ? gettext("Redone, to move %(number)s.", { number: moves }) : "";
}

/**
 * @param {number} moves Of a win.
 * @param {{ proved_par: number, perfect: boolean }} placing
 */
export function describeProvedPar(moves, { proved_par: par, perfect }) {
  if (perfect) return gettext("Exactly par, and no win is shorter.");
  if (moves === par) return gettext("Exactly par, but with help.");
  return ngettext(
    "%(count)s move over the proved par of %(par)s.",
    "%(count)s moves over the proved par of %(par)s.",
    moves - par,
    { par },
  );
}

/** @param {boolean} proved Whether a win's length is proved the least. */
export const describeProof = (proved) =>
  proved ? gettext("It is proved that no win is shorter.") : gettext("A shorter win may exist.");

/** @param {Review} review */
export function describeReview({ moves, par, verdict, mistake }, won = false) {
  const against = par === null ? "" : `${gettext("Par is %(par)s.", { par })} `;
  if (won && par !== null) {
    const gap = Math.abs(moves - par);
    if (!gap) return `${gettext("Exactly par.")} ${describeProof(false)}`;
    return moves > par
      ? ngettext(
          "%(count)s move over the par of %(par)s.",
          "%(count)s moves over the par of %(par)s.",
          gap,
          { par },
        )
      : ngettext(
          "%(count)s move under the par of %(par)s.",
          "%(count)s moves under the par of %(par)s.",
          gap,
          { par },
        );
  }
  if (mistake) {
    const move = {
      number: mistake.number,
      card: cardNoun(mistake.card),
      pile: pileNoun(mistake.to),
    };
    return against + gettext("Move %(number)s, the %(card)s to %(pile)s, lost the game.", move);
  }
  return against + (verdict === "winnable" && !won ? gettext("It could still have been won.") : "");
}
