/** What an analysis says of a move, and the box in which it is said. */
/** @import { Move } from "../common/engine.js" */
/** @import { AnalysedMove, Prospect } from "./types.js" */

import { byId, element, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/gettext.js";
import { cardNoun, pileNoun } from "../table/cards.js";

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
 * @param {AnalysedMove} move One that has a better.
 */
export function headline(number, { mark, cost }) {
  if (mark === "lost") return gettext("Move %(number)s lost the game", { number });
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

/** @type {(move: AnalysedMove) => HTMLElement} */
export const badgeOf = ({ mark, cost }) =>
  element("i", { className: `badge ${mark ?? ""}` }, mark === "lost" ? "×" : `+${cost}`);
