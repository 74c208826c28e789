/** The ranks as pen strokes, so that no font changes a card. Each is 100 high, about x = 0. */

import { pgettext } from "../common/gettext.js";
import { path } from "./shapes.js";

/** @type {Record<string, string>} */
const STROKES = {
  A: "M-30 91 0 9l30 82M-20 68h40",
  2: "M-25 31C-24 1 25 1 25 32c0 22-36 31-50 59h52",
  3: "M-22 9h45L-3 42C35 39 36 92-1 92q-18 0-25-14",
  4: "M14 91V9l-44 60h61",
  5: "M22 9h-40l-5 38c20-15 49-6 49 20 0 28-39 33-51 12",
  6: "M16 9C-12 11-26 35-26 65a26 26 0 1 0 0-.1",
  7: "M-26 9h53Q0 45-8 91",
  8: "M0 46a22 19 0 1 1 .1 0 27 23 0 1 1-.2 0",
  9: "M-16 91C12 89 26 65 26 35a26 26 0 1 0 0 .1",
  T: "M-44 17l10-8v82M0 32a21 24 0 0 1 42 0v36a21 24 0 0 1-42 0z",
  J: "M-2 9h29M17 9v59c0 31-43 31-43 2",
  Q: "M-28 37a28 29 0 0 1 56 0v25a28 29 0 0 1-56 0zM3 66l30 30",
  K: "M-24 9v82M25 9l-49 52M-4 42l32 49",
  B: "M-24 9v82H3a23 22 0 0 0 0-44h-27H0a20 19 0 0 0 0-38z",
  D: "M-25 9v82h15c26 0 37-17 37-41S16 9-10 9z",
  R: "M-24 91V9H1a23 23 0 0 1 0 46h-25M3 55l24 36",
  V: "M-29 9 0 91 29 9",
};

const LOCAL_LETTERS = pgettext("index letters", "AJQK");

/** @param {string} rank */
export const localRank = (rank) => LOCAL_LETTERS["AJQK".indexOf(rank)] ?? rank;

/**
 * With the language's own letter too, where it has one. CSS shows one or the other.
 * @param {string} rank
 */
export function drawRank(rank) {
  const local = localRank(rank);
  if (local === rank) return path("rank", STROKES[rank]);
  return [path("rank english", STROKES[rank]), path("rank local", STROKES[local])];
}
