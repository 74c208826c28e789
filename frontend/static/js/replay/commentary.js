/** What an analysis says of a move, and the box in which it is said. */
/** @import { Move } from "../table/rules.js" */
/** @import { AnalysedMove, Prospect } from "./types.js" */
import { byId, element, setText } from "../common/dom.js";
import { cardName, pileName } from "../table/cards.js";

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
  `Move ${number}: ${cardName(card)} to ${pileName(to)}`;

/** @type {(move: Move) => string} */
export const describePlayed = ([card, to]) => `Played: ${cardName(card)} to ${pileName(to)}.`;

/**
 * @param {number} number
 * @param {AnalysedMove} move One that has a better.
 */
export function headline(number, { mark, cost }) {
  if (mark === "lost") return `Move ${number} lost the game`;
  return cost === 1 ? `Move ${number} wasted 1 move` : `Move ${number} wasted ${cost} moves`;
}

/** @param {Prospect} prospect */
export function describeProspect({ verdict, to_win: needed }) {
  if (verdict === "unwinnable") return "No win is left from here.";
  if (needed === null) return "The solver could not tell whether this can be won.";
  if (needed === 0) return "No more moves are needed.";
  return needed === 1 ? "It can be won in 1 more move." : `It can be won in ${needed} more moves.`;
}

/** @type {(move: AnalysedMove) => HTMLElement} */
export const badgeOf = ({ mark, cost }) =>
  element("i", { className: `badge ${mark ?? ""}` }, mark === "lost" ? "×" : `+${cost}`);
