/** Draws cards and the places that hold them. A card has both decks' faces, and CSS shows one. */

/** @import { Card } from "../common/types.js" */
import { element } from "../common/dom.js";
import { drawBust, drawFigure, isCourt } from "./courts.js";
import { drawRank } from "./ranks.js";
import { around, at, disc, path, picture, pip, placed } from "./shapes.js";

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

/** @type {Record<string, string>} The gold line within an ace's pip, in the suit symbol's units. */
const INLAYS = {
  C: "M50 50C20 18 42 9 50 9s30 9 0 41c-8 40-41 28-40 9 1-14 22-20 40-9 18-11 39-5 40 9 1 19-32 31-40-9z",
  D: "M50 15q12 19 29 35-17 16-29 35-12-19-29-35 17-16 29-35z",
  H: "M50 84C28 62 12 50 12 32c0-21 28-25 38 6 10-31 38-27 38-6 0 18-16 30-38 52z",
  S: "M50 13C31 34 15 45 15 58c0 15 22 19 35-4 13 23 35 19 35 4 0-13-16-24-35-45z",
};

/** @type {(suit: string, className: string) => string} */
const suitPicture = (suit, className) =>
  picture(className, "-50 -50 100 100", pip(suit, 0, 0, 100));

/** @param {string} suit */
function ace(suit) {
  // A heart's weight is high, and the others' low.
  const y = suit === "H" ? 2.5 : -1.5;
  return [
    disc("backdrop", 0, 0, 31),
    around(24, path("gilt", "M0-36l2.2 4.2h-4.4z")),
    pip(suit, 0, y, 46, "pip"),
    placed(at(-23, y - 23, 0.46), path("inlay", INLAYS[suit])),
  ];
}

/** @param {Card} card */
function classicCentre(card) {
  const [rank, suit] = card;
  if (rank === "A") return ace(suit);
  if (isCourt(rank)) return [path("backdrop", FRAME), drawFigure(card)];
  const { twice, once = [] } = PIPS[rank];
  /** @param {number[][]} places */
  const pips = (places) => places.map(([x, y]) => pip(suit, x, y, 21, "pip"));
  return [around(2, pips(twice)), pips(once)];
}

/** @param {Card} card */
function classicFace(card) {
  const [rank, suit] = card;
  const index = placed(at(-38, -65.5, 0.17), drawRank(rank));
  const corners = around(2, index, pip(suit, -38, -41.8, 11.5));
  return picture("classic", "-50 -70 100 140", classicCentre(card), corners);
}

/** @param {Card} card */
function largeIndexFace(card) {
  const [rank, suit] = card;
  const rankBox = rank === "T" ? "-55 -2 110 108" : "-42 -2 84 108";
  const index = picture("", rankBox, drawRank(rank)) + suitPicture(suit, "");
  const centre = isCourt(rank)
    ? picture("bust", "-30 6 60 63", drawBust(card))
    : suitPicture(suit, "emblem");
  return `<span class="index">${index}</span>${centre}`;
}

/** @param {Card} card */
export function drawFace(card) {
  const innerHTML = `<div class="strip">${largeIndexFace(card)}${classicFace(card)}</div>`;
  const face = element("div", { className: "card", innerHTML });
  face.querySelector(".bust")?.setAttribute("preserveAspectRatio", "xMidYMin slice");
  face.dataset.suit = card[1];
  return face;
}

/** @param {Card} card One of the table's 52. */
export function drawCard(card) {
  const face = Object.assign(drawFace(card), { id: `card-${card}`, hidden: true });
  face.dataset.card = card;
  return face;
}

/** @param {string} [suit] Of a foundation. */
export const drawSlot = (suit) =>
  element("div", { className: "slot", innerHTML: suit ? suitPicture(suit, "") : "" });
