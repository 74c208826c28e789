/** Draws cards and the places that hold them, from the symbols in the page. */

/** @import { Card } from "../common/types.js" */
import { element } from "../common/dom.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} name
 * @param {string} className
 */
function symbol(name, className) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", className);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${name}`);
  return picture;
}

/** @param {Card} card */
export function drawCard(card) {
  const [rank, suit] = card;
  const index = element(
    "span",
    { className: "index", ariaHidden: "true" },
    element("b", {}, rank === "T" ? "10" : rank),
    symbol(`suit-${suit}`, ""),
  );
  const figure = "JQK".includes(rank)
    ? element(
        "span",
        { className: "court" },
        symbol(`court-${rank}`, ""),
        symbol(`suit-${suit}`, ""),
      )
    : symbol(`suit-${suit}`, "pip");
  const className = `card ${"DH".includes(suit) ? "red" : "black"}`;
  const face = element("div", { id: `card-${card}`, className, hidden: true }, index, figure);
  face.dataset.card = card;
  return face;
}

/** @param {string} [suit] Of a foundation. */
export const drawSlot = (suit) =>
  element("div", { className: "slot" }, ...(suit ? [symbol(`suit-${suit}`, "")] : []));
