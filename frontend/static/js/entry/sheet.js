/** A position as it is being entered. Each change gives a new sheet, so Undo is a list of them. */

/** @import { Card, Pile } from "../common/types.js" */
/** @import { Piles } from "../table/piles.js" */
import { CELLS, COLUMNS, DECK, HOME, RANKS, SUITS } from "../common/engine.js";

/**
 * @typedef {object} Sheet
 * @property {Piles} piles
 * @property {Pile} pile Where the next card goes.
 * @property {boolean} steered Until the player chooses a pile, the columns fill as a deal's do.
 * @property {Card} [chosen] A card on the table, which the next card replaces.
 * @property {Card} [filled] The last card, which was put in for the player.
 */

/** @type {(pile: Pile) => number} */
const dealtHeight = (pile) => (COLUMNS.indexOf(pile) < 4 ? 7 : 6);

/** @type {(piles: Piles) => Sheet} */
export const sheetOf = (piles) => ({ piles, pile: COLUMNS[0], steered: false });

/** @param {number} cells */
export const blank = (cells) =>
  sheetOf(Object.fromEntries([...COLUMNS, ...CELLS.slice(0, cells), HOME].map((p) => [p, []])));

/** @param {Sheet} sheet */
export function unused({ piles }) {
  const used = Object.values(piles).flat();
  return DECK.filter((card) => !used.includes(card));
}

/** @type {(sheet: Sheet, pile: Pile, chosen?: Card) => Sheet} */
export const pointAt = (sheet, pile, chosen) => ({ ...sheet, pile, chosen, steered: true });

/** @type {(sheet: Sheet, step: number) => Pile} */
export function pileBeside({ piles, pile }, step) {
  const order = [...COLUMNS, ...CELLS, HOME].filter((each) => each in piles);
  return order[(order.indexOf(pile) + step + order.length) % order.length];
}

/**
 * The cards of any cells that go are taken off the table.
 * @type {(sheet: Sheet, cells: number) => Sheet}
 */
export function withCells(sheet, cells) {
  const held = CELLS.flatMap((cell) => sheet.piles[cell] ?? []);
  const { piles } = blank(cells);
  for (const pile of [...COLUMNS, HOME]) piles[pile] = sheet.piles[pile];
  for (const [place, card] of held.slice(0, cells).entries()) piles[CELLS[place]] = [card];
  return { piles, pile: sheet.pile in piles ? sheet.pile : HOME, steered: sheet.steered };
}

/** @type {(sheet: Sheet, card: Card) => Sheet} */
export const without = ({ piles, pile, steered }, card) => ({
  piles: changed(piles, (cards) => cards.filter((each) => each !== card)),
  pile,
  steered,
});

/**
 * Null if the card is in use. On the foundations, a card brings the lower ones of its suit.
 * @type {(sheet: Sheet, card: Card) => Sheet | null}
 */
export function enter(sheet, card) {
  const start = card === sheet.filled && !sheet.chosen ? without(sheet, card) : sheet;
  const next = put(start, card);
  const [last, ...others] = next ? unused(next) : [];
  if (!next || !last || others.length || sheet.chosen) return next;
  const filled = put(next, last);
  return filled && !unused(filled).length ? { ...filled, filled: last } : next;
}

/** @type {(sheet: Sheet, card: Card) => Sheet | null} */
function put(sheet, card) {
  const { piles, pile, chosen, steered } = sheet;
  if (pile === HOME) return sendHome(sheet, card);
  if (chosen) return piles[HOME].includes(card) ? null : swap(sheet, chosen, card);
  if (!unused(sheet).includes(card)) return null;
  const isCell = CELLS.includes(pile);
  const cards = isCell ? [card] : [...piles[pile], card];
  const isFull = !steered && pile !== COLUMNS.at(-1) && cards.length >= dealtHeight(pile);
  return {
    piles: { ...piles, [pile]: cards },
    pile: isCell || isFull ? pileBeside(sheet, 1) : pile,
    steered,
  };
}

/** @type {(sheet: Sheet, one: Card, other: Card) => Sheet} */
function swap({ piles, pile, steered }, one, other) {
  const swapped = { [one]: other, [other]: one };
  return { piles: changed(piles, (cards) => cards.map((c) => swapped[c] ?? c)), pile, steered };
}

/** @type {(sheet: Sheet, card: Card) => Sheet | null} */
function sendHome(sheet, [rank, suit]) {
  const home = sheet.piles[HOME];
  const wanted = [...RANKS.slice(0, RANKS.indexOf(rank) + 1)].map((each) => each + suit);
  const free = [...unused(sheet), ...home];
  if (!wanted.every((card) => free.includes(card))) return null;
  const cards = [...home.filter((card) => card[1] !== suit), ...wanted];
  return { piles: { ...sheet.piles, [HOME]: cards }, pile: HOME, steered: true };
}

/** @type {(piles: Piles, change: (cards: Card[]) => Card[]) => Piles} */
const changed = (piles, change) =>
  Object.fromEntries(Object.entries(piles).map(([pile, cards]) => [pile, change(cards)]));

/**
 * As the server's layout reader takes it.
 * @param {Sheet} sheet
 */
export function layoutOf({ piles }) {
  const home = [...SUITS].flatMap((suit) => {
    const top = piles[HOME].findLast((card) => card[1] === suit);
    return top ? [`${suit}-${top[0]}`] : [];
  });
  const held = CELLS.filter((cell) => cell in piles).map((cell) => piles[cell][0] ?? "-");
  const lines = COLUMNS.map((pile) => [":", ...piles[pile]].join(" "));
  if (held.some((card) => card !== "-")) lines.unshift(`freecells: ${held.join(" ")}`);
  if (home.length) lines.unshift(`foundations: ${home.join(" ")}`);
  return lines.join("\n");
}
