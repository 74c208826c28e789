/** The keyboard's place on the table: one tab stop, moved by the arrow keys. */

/** @import { Table } from "../table/table.js" */
import { CELLS, COLUMNS, HOME, SUITS } from "../common/engine.js";

/** @param {string} key A cell or a suit. */
const pileAtKey = (key) => (CELLS.includes(key) ? key : HOME);

export class Cursor {
  #across = 0;
  /** A place in the column, or -1 for the row of cells. Past the end is the column's last card. */
  #down = Number.POSITIVE_INFINITY;
  /** @type {HTMLElement | null} */
  #stop = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.root.addEventListener("focusin", ({ target }) => this.#adopt(target));
  }

  get pile() {
    if (this.#down >= 0) return COLUMNS[this.#across];
    return pileAtKey(this.#row[this.#across]);
  }

  /** The cells, and the foundations by suit, from left to right. */
  get #row() {
    const { a, h } = this.table.geometry.piles;
    return a.x > h.x ? [...SUITS, ...CELLS] : [...CELLS, ...SUITS];
  }

  get card() {
    return this.#spot(this.#across, this.#down).dataset.card;
  }

  /** @param {string} key */
  step(key) {
    const last = Math.max(0, (this.table.piles?.[COLUMNS[this.#across]].length ?? 0) - 1);
    const { piles } = this.table.geometry;
    const rowIsBelow = piles[HOME].y > piles[COLUMNS[0]].y;
    const end = Number.POSITIVE_INFINITY;
    if (key !== "ArrowUp" && key !== "ArrowDown") {
      this.#across = (this.#across + (key === "ArrowLeft" ? 7 : 1)) % 8;
      if (this.#down >= 0) this.#down = end;
    } else if (this.#down < 0) this.#down = (key === "ArrowUp") === rowIsBelow ? end : -1;
    else if (key === "ArrowUp")
      this.#down = Math.max(rowIsBelow ? 0 : -1, Math.min(this.#down, last) - 1);
    else this.#down = rowIsBelow && this.#down >= last ? -1 : this.#down + 1;
    // A game with fewer cells has gaps in that row.
    if (this.table.groups[this.pile].hidden) this.step(key === "ArrowRight" ? key : "ArrowLeft");
    else this.update(true);
  }

  /** Call when the table has changed. The cursor keeps its place, whichever card is now there. */
  update(focus = this.table.root.contains(document.activeElement)) {
    // A game with fewer cells may lack the one that it was on.
    if (this.table.groups[this.pile].hidden) this.#down = Number.POSITIVE_INFINITY;
    if (this.#stop) this.#stop.tabIndex = -1;
    this.#stop = this.#spot(this.#across, this.#down);
    this.#stop.tabIndex = 0;
    if (focus) this.#stop.focus({ preventScroll: true });
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #spot(across, down) {
    const { table } = this;
    const key = this.#row[across];
    if (down < 0) return table.landingOf(pileAtKey(key), `A${key}`);
    const card = table.piles?.[COLUMNS[across]][down];
    return card ? table.cards[card] : table.landingOf(COLUMNS[across], "");
  }

  /** @param {EventTarget | null} target What a screen reader or a pointer has focused. */
  #adopt(target) {
    if (target === this.#stop) return;
    for (let across = 0; across < 8; across++) {
      for (let down = -1; down <= (this.table.piles?.[COLUMNS[across]].length ?? 0); down++) {
        if (this.#spot(across, down) !== target) continue;
        [this.#across, this.#down] = [across, down];
        return this.update(false);
      }
    }
  }
}
