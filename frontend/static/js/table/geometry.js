/** Where piles and cards lie on a table of a given size. */

/** @import { Card, Pile } from "../common/types.js" */
/** @import { Piles } from "./piles.js" */
import { CELLS, COLUMNS, HOME, RANKS, SUITS } from "../common/engine.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { width: number, height: number }} Box
 * @typedef {Point & { z: number, pile: Pile, strip: number }} Place
 *   `strip` is how much of the card's top stays in view.
 *
 * @typedef {object} Arrangement Of the cells and foundations.
 * @property {boolean} [piles_below] Under the columns, unless they stand beside them.
 * @property {boolean} [left_handed] The foundations on the left, and the cells on the right.
 *
 * @typedef {object} Geometry
 * @property {number} width Of a card.
 * @property {number} height
 * @property {number} strip
 * @property {Record<Pile, Box>} piles
 * @property {Record<string, Point>} foundations By suit.
 * @property {{ width: number, height: number } | null} nook
 *   On a low table, the space at each bottom corner, where no card ever lies.
 */

const WIDEST_CARD = 140;
// As in faces.css. A classic face has a fixed shape, but a large-index one can stretch.
const NARROWEST_CLASSIC = 72;

/**
 * @param {number} tableWidth
 * @param {number} tableHeight
 * @param {Arrangement} [arrangement]
 * @returns {Geometry}
 */
export function measure(tableWidth, tableHeight, { piles_below, left_handed } = {}) {
  // On a low table the cells and foundations stand beside the columns, two by two.
  const low = tableHeight < 420 && tableWidth > 1.5 * tableHeight;
  const across = low ? 12 : 8;
  const gapShare = tableWidth < 700 || low ? 0.07 : 0.16;
  // The space that sets the cells and the foundations apart from their neighbours.
  const divide = low ? 10 : 0;
  const room = tableWidth - 2 * divide;
  const width = Math.floor(
    Math.min(
      room / (across + (across + 1) * gapShare),
      tableHeight / (low ? 5.6 : 6.5),
      WIDEST_CARD,
    ),
  );
  const tall = width < NARROWEST_CLASSIC && tableHeight > 12 * width;
  const height = Math.round(width * (low ? 1.3 : tall ? 1.6 : 1.4));
  const gap = Math.min((room - across * width) / (across + 1), width * 0.2);
  const left = (room - across * width - (across - 1) * gap) / 2;
  // Spare height keeps the cells clear of the buttons beyond them.
  const margin = low ? 4 : Math.round(Math.max(8, gap * 0.8, tableHeight / 40));
  const row = low ? 0 : height + Math.max(14, Math.round(gap * 1.2), margin);
  const below = piles_below && !low;
  const rowTop = below ? tableHeight - margin - height : margin;
  const columnsTop = below ? 14 : margin + row;
  const columnsEnd = tableHeight - (below ? margin + row : 4);

  /** @type {(x: number, y: number) => Box} */
  const at = (x, y) => ({ x: Math.round(x), y, width, height });
  /** @type {(right: boolean, index: number) => Box} */
  const corner = (right, index) => {
    const [perRow, pitch] = [low ? 2 : 4, width + Math.max(1, gap * 0.45)];
    const first = right ? tableWidth - left - width - (perRow - 1) * pitch : left;
    return at(first + (index % perRow) * pitch, rowTop + Math.floor(index / perRow) * (height + 3));
  };

  const homes = [...SUITS].map((_, index) => corner(!left_handed, index));
  const [first, last] = [homes[0], homes[3]];
  return {
    width,
    height,
    strip: Math.round(width * (width < 70 ? 0.5 : width < 96 ? 0.39 : 0.34)),
    piles: Object.fromEntries([
      ...CELLS.map((pile, index) => [pile, corner(Boolean(left_handed), index)]),
      [HOME, { ...first, width: last.x + width - first.x, height: last.y + height - first.y }],
      ...COLUMNS.map((pile, index) => [
        pile,
        {
          ...at(left + divide + (index + (low ? 2 : 0)) * (width + gap), columnsTop),
          height: columnsEnd - columnsTop,
        },
      ]),
    ]),
    foundations: Object.fromEntries([...SUITS].map((suit, index) => [suit, homes[index]])),
    nook: low
      ? { width: left + divide + 2 * width + gap, height: tableHeight - last.y - height - 8 }
      : null,
  };
}

/**
 * @param {Geometry} geometry
 * @param {Piles} piles
 */
export function placeCards(geometry, piles) {
  /** @type {Map<Card, Place>} */
  const places = new Map();
  for (const [pile, cards] of Object.entries(piles)) {
    const box = geometry.piles[pile];
    const room = box.height - geometry.height;
    // On a tall table, cards spread further than their strip, to be easier to touch.
    const easy = Math.max(geometry.strip, Math.min(room / 9, geometry.height * 0.7));
    const step = Math.min(easy, room / Math.max(1, cards.length - 1));
    cards.forEach((card, index) => {
      const covered = COLUMNS.includes(pile) && index < cards.length - 1;
      const strip = covered ? Math.min(step, geometry.strip) : geometry.strip;
      if (pile === HOME) {
        const { x, y } = geometry.foundations[card[1]];
        places.set(card, { x, y, z: RANKS.indexOf(card[0]) + 1, pile, strip });
      } else {
        places.set(card, {
          x: box.x,
          y: Math.round(box.y + index * step),
          z: index + 1,
          pile,
          strip,
        });
      }
    });
  }
  return places;
}

/**
 * Whether something of this size, with its corner here, covers the point.
 * @param {{ width: number, height: number }} size
 * @param {Point} corner
 * @param {Point} point
 */
export function covers({ width, height }, corner, { x, y }) {
  return x >= corner.x && x < corner.x + width && y >= corner.y && y < corner.y + height;
}

/**
 * The candidate that a card with its corner here overlaps most.
 * @param {Geometry} geometry
 * @param {Point} corner
 * @param {Pile[]} candidates
 */
export function mostOverlapped(geometry, { x, y }, candidates) {
  let best;
  let largest = 0;
  for (const pile of candidates) {
    const box = geometry.piles[pile];
    const across = Math.min(x + geometry.width, box.x + box.width) - Math.max(x, box.x);
    const down = Math.min(y + geometry.height, box.y + box.height) - Math.max(y, box.y);
    if (across > 0 && across * down > largest) [best, largest] = [pile, across * down];
  }
  return best;
}

/**
 * @param {Geometry} geometry
 * @param {Point} point
 */
export const pileAt = ({ piles }, point) =>
  Object.keys(piles).find((pile) => covers(piles[pile], piles[pile], point));
