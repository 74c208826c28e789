/** Lights up the cards that a player is looking for. */

import { DECK, HOME, SUITS } from "../common/engine.js";
/** @import { Card } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
import { announce } from "../common/notices.js";

/**
 * @param {Table} table
 * @param {Card[]} cards
 */
export function lightUp(table, cards) {
  const faces = table.facesOf(cards);
  table.mark("found", faces);
  if (faces.length) announce(faces.map((face) => face.ariaLabel).join("; "));
}

/** @param {string} letter A rank or a suit. */
export const cardsWith = (letter) => DECK.filter((card) => [...card].includes(letter));

/** @param {Table} table */
export const nextHome = ({ piles }) =>
  [...SUITS].flatMap((suit) => cardsWith(suit).find((card) => !piles?.[HOME].includes(card)) ?? []);
