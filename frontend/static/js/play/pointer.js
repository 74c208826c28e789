/** Clicks, taps and drags. Events only record the pointer; one frame callback moves the cards. */

import { mostOverlapped } from "../table/geometry.js";
import { pileOf, runOf } from "../table/piles.js";
/** @import { Card, Pile } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Point } from "../table/geometry.js" */
import { cardOf } from "../table/table.js";

/**
 * @typedef {object} Hand
 * @property {(card: Card, to?: Pile) => void} move
 * @property {(card: Card) => Pile[]} destinations
 *
 * @typedef {object} Grip
 * @property {number} pointerId
 * @property {Card} card
 * @property {Point} start
 * @property {Point} offset
 * @property {number} farthest From the start, so that a drag brought back is still a drag.
 * @property {number} since
 * @property {Point[] | null} origins Of the run's cards, once the drag has begun.
 */

const DRAG_FROM_PX = 5;
const DOUBLE_CLICK_MS = 350;
// A quick press that slid less than this share of a card was meant as a click.
const SLIP = { share: 0.3, ms: 250 };

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  #frame = 0;
  #lastClick = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

  /**
   * @param {Table} table
   * @param {Hand} hand
   */
  constructor(table, hand) {
    this.table = table;
    this.hand = hand;
    const { root } = table;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#track(event));
    root.addEventListener("pointerup", (event) => this.#lift(event));
    root.addEventListener("lostpointercapture", (event) => {
      if (event.target === root && event.pointerId === this.#grip?.pointerId) this.cancel();
    });
    root.addEventListener("refit", () => this.cancel());
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => this.cancel());
    // Two clicks with other input between them are no double click.
    const interrupt = () => {
      this.#lastClick.at = Number.NEGATIVE_INFINITY;
    };
    addEventListener("keydown", interrupt);
    addEventListener("pointerdown", (event) => event.composedPath().includes(root) || interrupt());
    // Assistive technology may click with no pointer at all.
    root.addEventListener("click", (event) => {
      const card = event.detail === 0 && cardOf(event.target);
      if (card) hand.move(card);
    });
  }

  /** Call when the table has changed, which may have taken cards from under the pointer. */
  check() {
    const grip = this.#grip;
    if (!grip) return;
    const { piles, held } = this.table;
    const run = piles ? runOf(piles, grip.card) : [];
    if (!run.length || (grip.origins && String(run) !== String(held))) this.cancel();
    else if (grip.origins) this.#draw();
  }

  cancel() {
    if (!this.#grip) return;
    this.#grip = null;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    for (const name of ["pressed", "held", "bared", "takes", "nearest"]) this.table.mark(name, []);
    this.table.release();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { table } = this;
    if (this.#grip || event.button !== 0 || !table.piles) return;
    const frame = table.root.getBoundingClientRect();
    const start = { x: event.clientX, y: event.clientY };
    const card = table.cardAt({ x: start.x - frame.x, y: start.y - frame.y }, event.target);
    const run = card ? runOf(table.piles, card) : [];
    if (!card || !run.length) return;
    table.root.setPointerCapture(event.pointerId);
    const { pointerId, timeStamp: since } = event;
    this.#grip = {
      pointerId,
      card,
      start,
      offset: { x: 0, y: 0 },
      farthest: 0,
      since,
      origins: null,
    };
    table.mark("pressed", table.facesOf(run));
  }

  /** @param {PointerEvent} event */
  #track(event) {
    const grip = this.#grip;
    if (event.pointerId !== grip?.pointerId) return;
    grip.offset = { x: event.clientX - grip.start.x, y: event.clientY - grip.start.y };
    grip.farthest = Math.max(grip.farthest, Math.hypot(grip.offset.x, grip.offset.y));
    const { table } = this;
    if (!grip.origins && table.piles && grip.farthest > DRAG_FROM_PX) {
      table.held = runOf(table.piles, grip.card);
      grip.origins = table.held.flatMap((card) => table.places.get(card) ?? []);
      table.mark("held", table.facesOf(table.held));
      const left = table.piles[pileOf(table.piles, grip.card)].slice(0, -table.held.length);
      table.mark("bared", table.facesOf(left.slice(-1)));
    }
    if (grip.origins) {
      this.#frame ||= requestAnimationFrame(() => {
        this.#frame = 0;
        this.#draw();
      });
    }
  }

  #draw() {
    const grip = this.#grip;
    if (!grip?.origins) return;
    const { table } = this;
    grip.origins.forEach(({ x, y }, index) => {
      const { style } = table.cards[table.held[index]];
      style.transform = `translate(${x + grip.offset.x}px, ${y + grip.offset.y}px)`;
      style.zIndex = String(200 + index);
    });
    const legal = this.hand.destinations(grip.card);
    const landings = (/** @type {Pile[]} */ piles) =>
      piles.map((pile) => table.landingOf(pile, grip.card));
    const nearest = this.#under(grip, legal);
    table.mark("takes", landings(legal));
    table.mark("nearest", landings(nearest ? [nearest] : []));
  }

  /**
   * @param {Grip} grip
   * @param {Pile[]} candidates
   */
  #under({ origins, offset }, candidates) {
    if (!origins) return;
    const corner = { x: origins[0].x + offset.x, y: origins[0].y + offset.y };
    return mostOverlapped(this.table.geometry, corner, candidates);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const grip = this.#grip;
    const { piles, geometry } = this.table;
    if (event.pointerId !== grip?.pointerId || !piles) return;
    this.#track(event);
    const slight = geometry.width * SLIP.share;
    const slipped = grip.farthest < slight && event.timeStamp - grip.since < SLIP.ms;
    const putBack = Math.hypot(grip.offset.x, grip.offset.y) < slight;
    // A pile that will refuse the card is still asked, so that the player hears why.
    const legal = this.hand.destinations(grip.card);
    const to = this.#under(grip, legal) ?? this.#under(grip, Object.keys(piles));
    this.cancel();
    if (!grip.origins || slipped) this.#click(grip, event);
    else if (to && !putBack && to !== pileOf(piles, grip.card)) this.hand.move(grip.card, to);
  }

  /**
   * @param {Grip} grip
   * @param {PointerEvent} event
   */
  #click({ card, start, since }, event) {
    const last = this.#lastClick;
    const reach = event.pointerType === "mouse" ? 5 : 11;
    const repeated =
      since - last.at < DOUBLE_CLICK_MS && Math.hypot(start.x - last.x, start.y - last.y) < reach;
    this.#lastClick = { ...start, at: repeated ? Number.NEGATIVE_INFINITY : event.timeStamp };
    if (!repeated) this.hand.move(card);
  }
}
