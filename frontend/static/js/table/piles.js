/** Which cards lie in which pile. */

/** @import { Card, Cards, Pile } from "../common/types.js" */
import { CELLS, COLUMNS, HOME, RANKS, SUITS } from "../common/engine.js";

/** @typedef {Record<Pile, Card[]>} Piles */

/**
 * @param {Cards} cards
 * @returns {Piles}
 */
export function pilesOf({ columns, cells, foundations }) {
  return Object.fromEntries([
    ...COLUMNS.map((pile, index) => [pile, columns[index]]),
    ...cells.map((card, index) => [CELLS[index], card ? [card] : []]),
    [
      HOME,
      [...SUITS].flatMap((suit) => [...RANKS.slice(0, foundations[suit])].map((r) => r + suit)),
    ],
  ]);
}

/**
 * @param {Piles} piles
 * @param {Card} card
 */
export const pileOf = (piles, card) =>
  Object.keys(piles).find((pile) => piles[pile].includes(card)) ?? HOME;

/**
 * The card and those that lie on it. Empty for a card that is home.
 * @param {Piles} piles
 * @param {Card} card
 */
export function runOf(piles, card) {
  const pile = pileOf(piles, card);
  return pile === HOME ? [] : piles[pile].slice(piles[pile].indexOf(card));
}
