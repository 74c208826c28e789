/** Draws cards and the places that hold them. A card has both decks' faces, and CSS shows one. */

/** @import { Card } from "../common/types.js" */
import { element } from "../common/dom.js";
import { drawFigure, drawHeld, isCourt } from "./courts.js";
import { drawRank } from "./ranks.js";
import { around, disc, group, path, pip } from "./shapes.js";

// The classic face is 100 by 140, about 0, 0.
const CORNERS = [-17.5, 17.5].map((x) => [x, -47]);
const SIDES = [-17.5, 17.5].map((x) => [x, 0]);
const INNER = [-17.5, 17.5].map((x) => [x, -15.7]);

/** @type {Record<string, { twice: number[][], once?: number[][] }>} Twice: also turned over. */
const PIPS = {
  2: { twice: [[0, -47]] },
  3: { twice: [[0, -47]], once: [[0, 0]] },
  4: { twice: CORNERS },
  5: { twice: CORNERS, once: [[0, 0]] },
  6: { twice: CORNERS, once: SIDES },
  7: { twice: CORNERS, once: [...SIDES, [0, -23.5]] },
  8: { twice: [...CORNERS, [0, -23.5]], once: SIDES },
  9: { twice: [...CORNERS, ...INNER], once: [[0, 0]] },
  T: { twice: [...CORNERS, ...INNER, [0, -31.3]] },
};

// Notched for the two indices.
const FRAME =
  "M-24-64h65q3 0 3 3v90q0 3-3 3H30q-3 0-3 3v26q0 3-3 3h-65q-3 0-3-3v-90q0-3 3-3h11q3 0 3-3v-26q0-3 3-3z";

/** @type {(className: string, viewBox: string, ...parts: string[]) => string} */
const picture = (className, viewBox, ...parts) =>
  `<svg class="${className}" viewBox="${viewBox}" aria-hidden="true">${parts.join("")}</svg>`;

/** @type {(suit: string, className: string) => string} */
const suitPicture = (suit, className) =>
  picture(className, "-50 -50 100 100", pip(suit, 0, 0, 100));

/** @param {string} suit */
const ace = (suit) =>
  disc("backdrop", 0, 0, 33) +
  group("rotate(45)", around(4, path("gilt", "M0-44l2.8 6L0-33l-2.8-5z"))) +
  around(32, disc("gilt", 0, -29.8, 0.7)) +
  pip(suit, 0, suit === "H" ? 2 : -1, 46, "pip") +
  pip(suit, 0, suit === "H" ? 1.5 : -1, 34, "inlay");

/** @param {Card} card */
function classicCentre(card) {
  const [rank, suit] = card;
  if (rank === "A") return ace(suit);
  if (isCourt(rank)) {
    // The halves overlap a little, or a seam would show between them.
    const half = group("translate(0 -69.6)", drawFigure(card), drawHeld(card));
    return path("backdrop", FRAME) + around(2, half);
  }
  const { twice, once = [] } = PIPS[rank];
  /** @param {number[][]} places */
  const pips = (places) => places.map(([x, y]) => pip(suit, x, y, 21, "pip")).join("");
  return around(2, pips(twice)) + pips(once);
}

/** @param {Card} card */
function classicFace(card) {
  const [rank, suit] = card;
  const index = group("translate(-38 -65.5) scale(.17)", drawRank(rank));
  const corners = around(2, index, pip(suit, -38, -41.8, 11.5));
  return picture("classic", "-50 -70 100 140", classicCentre(card), corners);
}

/** @param {Card} card */
function largeIndexFace(card) {
  const [rank, suit] = card;
  const rankBox = rank === "T" ? "-55 -2 110 108" : "-42 -2 84 108";
  const index = picture("", rankBox, drawRank(rank)) + suitPicture(suit, "");
  const centre = isCourt(rank)
    ? picture("bust", "-30 6 60 56", drawFigure(card))
    : suitPicture(suit, "emblem");
  return `<span class="index">${index}</span>${centre}`;
}

/** @param {Card} card */
export function drawCard(card) {
  const innerHTML = `<div class="strip">${largeIndexFace(card)}${classicFace(card)}</div>`;
  const face = element("div", { id: `card-${card}`, className: "card", hidden: true, innerHTML });
  face.dataset.card = card;
  return face;
}

/** @param {string} [suit] Of a foundation. */
export const drawSlot = (suit) =>
  element("div", { className: "slot", innerHTML: suit ? suitPicture(suit, "") : "" });
