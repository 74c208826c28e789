/** What an analysis says of a move, and the box in which it is said. */
/** @import { Move } from "../common/engine.js" */
/** @import { AnalysedMove, Analysis, Prospect } from "./types.js" */

import { byId, element, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/gettext.js";
import { cardNoun, pileNoun } from "../table/cards.js";
import { countMoves } from "../table/narration.js";

/**
 * @typedef {object} Comment
 * @property {string} title
 * @property {"lost" | "wasted" | "good" | null} [tone]
 * @property {string | null} [text]
 * @property {string | null} [played] About the dotted arrow.
 * @property {string | null} [better] About the solid one.
 * @property {Record<string, (() => unknown) | false>} [choices] Buttons, by their labels.
 */

/** @param {Comment} comment */
export function say({ title, tone, text, played, better, choices = {} }) {
  const buttons = byId("comment-choices");
  const hadFocus = buttons.contains(document.activeElement);
  byId("comment").dataset.tone = tone ?? "";
  for (const [part, words] of Object.entries({ title, text, played, better }))
    setText(byId(`comment-${part}`), words ?? "");
  const offered = Object.entries(choices).flatMap(([label, onclick]) =>
    onclick ? element("button", { type: "button", onclick }, label) : [],
  );
  buttons.replaceChildren(...offered);
  if (hadFocus) (offered[0] ?? byId("comment-title")).focus({ preventScroll: true });
}

/** @type {(number: number, move: Move) => string} */
export const describeMove = (number, [card, to]) =>
  gettext("Move %(number)s: %(card)s to %(pile)s", {
    number,
    card: cardNoun(card),
    pile: pileNoun(to),
  });

/** @type {(move: Move) => string} */
export const describePlayed = ([card, to]) =>
  gettext("Played: %(card)s to %(pile)s.", { card: cardNoun(card), pile: pileNoun(to) });

/**
 * @param {number} number
 * @param {AnalysedMove} move One that has a badge.
 */
export function headline(number, { mark, cost }) {
  if (mark === "lost") return gettext("Move %(number)s lost the game", { number });
  if (cost && cost < 0)
    return ngettext(
      "After move %(number)s, a win %(count)s move under par was possible",
      "After move %(number)s, a win %(count)s moves under par was possible",
      -cost,
      { number },
    );
  return ngettext(
    "Move %(number)s wasted %(count)s move",
    "Move %(number)s wasted %(count)s moves",
    cost ?? 0,
    { number },
  );
}

/**
 * A move beside the better one.
 * @param {number} number
 * @param {Move} played
 * @param {AnalysedMove} analysed
 * @returns {Comment}
 */
export const correction = (number, played, analysed) => ({
  title: headline(number, analysed),
  tone: analysed.mark ?? "wasted",
  played: [describePlayed(played), analysed.advice?.drawback].join(" "),
  better: gettext("Better: %(reason)s", { reason: analysed.advice?.reason ?? "" }),
});

/** @param {Prospect} prospect */
export function describeProspect({ verdict, to_win: needed }) {
  if (verdict === "unwinnable") return gettext("No win is left from here.");
  if (needed === null) return gettext("The solver could not tell whether this can be won.");
  if (needed === 0) return gettext("No more moves are needed.");
  return ngettext(
    "It can be won in %(count)s more move.",
    "It can be won in %(count)s more moves.",
    needed,
  );
}

/** @param {Analysis} analysis */
export function describePar({ par, proved, moves, autoplay }) {
  if (!par) return "";
  if (!autoplay || !moves.every((move) => move.autoplay))
    return gettext("Par %(par)s with autoplay on", { par });
  return proved ? gettext("Proved par %(par)s", { par }) : gettext("Par %(par)s", { par });
}

/**
 * How par and the costs in the list make up a win. Empty unless it was counted as par is.
 * @param {Analysis} analysis
 */
export function sumOf(analysis) {
  const { par, moves } = analysis;
  const isCounted = moves.every(({ autoplay, cost }) => autoplay && cost !== null);
  if (!par || !isCounted || moves.at(-1)?.to_win !== 0) return "";
  const costs = { wasted: 0, saved: 0 };
  for (const { cost } of moves) if (cost) costs[cost > 0 ? "wasted" : "saved"] += Math.abs(cost);
  const terms = [
    describePar(analysis),
    costs.wasted && ngettext("+ %(count)s wasted", "+ %(count)s wasted", costs.wasted),
    costs.saved && gettext("− %(saved)s saved", costs),
    `= ${countMoves(moves.length)}`,
  ];
  // A line breaks only between terms.
  return terms.flatMap((term) => (term ? term.replaceAll(" ", "\u00a0") : [])).join(" ");
}

/** @type {(move: AnalysedMove) => boolean} */
export const hasBadge = ({ advice, cost }) => Boolean(advice || cost);

/** @type {(cost: number) => string} */
const signed = (cost) => (cost < 0 ? `−${-cost}` : `+${cost}`);

/** @type {(move: AnalysedMove) => HTMLElement} */
export const badgeOf = ({ mark, cost }) =>
  element("i", { className: `badge ${mark ?? ""}` }, mark === "lost" ? "×" : signed(cost ?? 0));
