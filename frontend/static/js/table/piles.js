/** Which cards lie in which pile. It moves cards as it is told, and knows no rule. */

/** @import { Card, Layout, Pile } from "../common/types.js" */
import { CELLS, COLUMNS, HOME, PILES, RANKS, SUITS } from "./cards.js";

/** @typedef {Record<Pile, Card[]>} Piles */

/**
 * @param {Layout} layout
 * @returns {Piles}
 */
export function pilesOf({ columns, cells, foundations }) {
  return Object.fromEntries([
    ...COLUMNS.map((pile, index) => [pile, columns[index]]),
    ...CELLS.map((pile, index) => [pile, cells[index] ? [cells[index]] : []]),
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
export const pileOf = (piles, card) => PILES.find((pile) => piles[pile].includes(card)) ?? HOME;

/**
 * The card and those that lie on it. Empty for a card that is home.
 * @param {Piles} piles
 * @param {Card} card
 */
export function runOf(piles, card) {
  const pile = pileOf(piles, card);
  return pile === HOME ? [] : piles[pile].slice(piles[pile].indexOf(card));
}

/**
 * @param {Piles} piles
 * @param {Card} card
 * @param {Pile} to
 * @returns {Piles}
 */
export function relocate(piles, card, to) {
  const from = pileOf(piles, card);
  if (from === HOME || from === to) return piles;
  const run = runOf(piles, card);
  return { ...piles, [from]: piles[from].slice(0, -run.length), [to]: [...piles[to], ...run] };
}
