/** @import { Card, Pile } from "../common/types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const HOME = "h";
export const PILES = [...CELLS, HOME, ...COLUMNS];

/** @type {Record<string, string>} */
const WORDS = {
  A: "ace",
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  C: "clubs",
  D: "diamonds",
  H: "hearts",
  S: "spades",
};

/** @param {string} letter A rank or a suit. */
export const wordFor = (letter) => WORDS[letter] ?? letter;

/** @param {Card} card */
export const cardName = (card) => `${wordFor(card[0])} of ${wordFor(card[1])}`;

/** @param {Pile} pile */
export function pileName(pile) {
  if (pile === HOME) return "foundations";
  return CELLS.includes(pile) ? `free cell ${pile}` : `column ${pile}`;
}
