/** Entering cards on the table: one press of the pad for each, or two keys. */

/** @import { Card, Pile } from "../common/types.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Table } from "../table/table.js" */
import { byId, element, inputById } from "../common/dom.js";
import { COLUMNS, HOME, RANKS, SUITS } from "../common/engine.js";
import { announce, toast } from "../common/notices.js";
import { keyOf } from "../input/layouts.js";
import { cardName, pileName } from "../table/cards.js";
import { drawFace } from "../table/faces.js";
import { pileAt } from "../table/geometry.js";
import { pileOf } from "../table/piles.js";
import { blank, enter, pileBeside, pointAt, unused, without } from "./sheet.js";

/** @type {Record<string, string>} Ten as it is written, and the other languages' court cards. */
const OTHER_RANKS = { 1: "T", 0: "T", B: "J", V: "J", D: "Q", R: "K" };

export class Editor {
  sheet = blank(4);
  /** @type {Sheet[]} */
  #earlier = [];
  /** The rank that has been typed, while its suit has not. */
  #rank = "";
  /** @type {{ pile: Pile, steered: boolean } | null} Where entry stood before a correction. */
  #resume = null;

  /**
   * @param {Table} table
   * @param {{ changed: () => void, done: () => void }} listener
   */
  constructor(table, listener) {
    this.table = table;
    this.listener = listener;
    const deck = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    this.keys = new Map(deck.map((card) => [card, this.#drawKey(card)]));
    byId("pad").append(...this.keys.values());
    // The focus stays on the table, where Enter and the arrows work.
    byId("pad").addEventListener("mousedown", (event) => event.preventDefault());
    table.root.addEventListener("click", (event) => this.#onClick(event));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Sheet} sheet Shown with no word to the listener, and nothing to undo. */
  open(sheet) {
    this.#earlier = [];
    this.#resume = null;
    this.#show(sheet);
  }

  /** @param {Sheet} sheet */
  change(sheet) {
    this.#earlier.push({ ...this.sheet, chosen: undefined, ...this.#resume });
    this.#resume = null;
    this.#show(sheet);
    this.listener.changed();
  }

  undo() {
    const sheet = this.#earlier.pop();
    if (!sheet) return;
    this.#resume = null;
    this.#show(sheet);
    this.listener.changed();
  }

  remove() {
    if (this.sheet.chosen) this.change(without(this.sheet, this.sheet.chosen));
  }

  /** @param {Card} card */
  #enter(card) {
    const next = enter(this.sheet, card);
    if (!next) {
      this.#show(this.sheet);
      this.table.shake([card]);
      return toast.show(byId("entry").dataset.used ?? "", {}, 3);
    }
    toast.clear();
    this.change({ ...next, ...this.#resume });
    announce(`${cardName(card)}, ${pileName(pileOf(next.piles, card))}`);
  }

  /**
   * @param {Pile} pile
   * @param {Card} [card]
   */
  #point(pile, card) {
    const { pile: from, steered } = this.sheet;
    this.#resume = card && pile !== HOME ? (this.#resume ?? { pile: from, steered }) : null;
    this.#show(pointAt(this.sheet, pile, card));
    announce(card ? `${cardName(card)}, ${pileName(pile)}` : pileName(pile));
  }

  /** @param {MouseEvent} event */
  #onClick({ clientX, clientY, target }) {
    const { table, sheet } = this;
    const { left, top } = table.root.getBoundingClientRect();
    const point = { x: clientX - left, y: clientY - top };
    const card = table.cardAt(point, target);
    const pile = card ? pileOf(sheet.piles, card) : pileAt(table.geometry, point);
    if (pile && pile in sheet.piles) this.#point(pile, card === sheet.chosen ? undefined : card);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, altKey, ctrlKey, metaKey } = event;
    const inField = target instanceof Element && target.closest("input, textarea, select");
    if (inField || altKey || ctrlKey || metaKey) return;
    const key = keyOf(event).toUpperCase();
    const rank = key.length === 1 && RANKS.includes(key) ? key : OTHER_RANKS[key];
    const steer = target === this.table.root ? this.#steering[event.key] : null;
    if (steer) steer();
    else if (this.#rank && key.length === 1 && SUITS.includes(key)) this.#enter(this.#rank + key);
    else if (rank) {
      this.table.root.focus({ preventScroll: true });
      this.#show(this.sheet, rank);
    } else return;
    event.preventDefault();
  }

  /** @type {Record<string, () => void>} */
  #steering = {
    ArrowLeft: () => this.#point(pileBeside(this.sheet, -1)),
    ArrowRight: () => this.#point(pileBeside(this.sheet, 1)),
    ArrowUp: () => this.#climb(-1),
    ArrowDown: () => this.#climb(1),
    Delete: () => this.remove(),
    Backspace: () => {
      if (this.#rank) this.#show(this.sheet);
      else if (this.sheet.chosen) this.remove();
      else this.undo();
    },
    Enter: () => {
      const { piles, pile, steered } = this.sheet;
      // A full column has already passed the turn on.
      const hasMovedOn = !steered && pile !== COLUMNS[0] && !piles[pile].length;
      if (!unused(this.sheet).length) this.listener.done();
      else if (!hasMovedOn) this.#point(pileBeside(this.sheet, 1));
    },
    // People type it between cards, and it would scroll the page.
    " ": () => {},
  };

  /** @param {number} step */
  #climb(step) {
    const { piles, pile, chosen } = this.sheet;
    const cards = piles[pile].filter((card) => !this.table.cards[card].inert);
    const place = chosen ? cards.indexOf(chosen) : cards.length;
    this.#point(pile, cards[Math.max(0, place + step)]);
  }

  /**
   * @param {Sheet} sheet
   * @param {string} [rank]
   */
  #show(sheet, rank = "") {
    const { table } = this;
    const { piles, pile, chosen } = sheet;
    const free = unused(sheet);
    this.sheet = sheet;
    this.#rank = rank;
    table.show(piles);
    table.mark("selected", table.facesOf(chosen ? [chosen] : []));
    table.mark("next", free.length && !chosen ? [table.groups[pile]] : []);
    for (const [card, key] of this.keys) {
      key.classList.toggle("used", !free.includes(card));
      key.classList.toggle("typed", card[0] === rank);
      key.ariaDisabled = String(!enter(sheet, card));
    }
    inputById("undo").disabled = !this.#earlier.length;
    inputById("remove").disabled = !chosen;
    inputById("clear").disabled = free.length === this.keys.size;
  }

  /** @param {Card} card */
  #drawKey(card) {
    const onclick = () => this.#enter(card);
    const key = element("button", { type: "button", tabIndex: -1, onclick }, drawFace(card));
    key.ariaLabel = cardName(card);
    key.dataset.key = card;
    return key;
  }
}
