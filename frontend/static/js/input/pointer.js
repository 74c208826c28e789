/** Clicks, drags and flicks. Events only record the pointer; one frame callback moves the cards. */

/** @import { Card, Pile, Preferences } from "../common/types.js" */
/** @import { Point } from "../table/geometry.js" */
/** @import { Carry } from "./carry.js" */
import { COLUMNS } from "../common/engine.js";
import { mostOverlapped, pileAt } from "../table/geometry.js";
import { pileOf, runOf } from "../table/piles.js";
import { Clicks } from "./clicks.js";
import { cardsWith, lightUp, nextHome } from "./lights.js";

/**
 * @typedef {object} Mover
 * @property {(card: Card, to?: Pile) => void} move
 * @property {(card: Card) => Pile[]} destinations
 *
 * @typedef {object} Grip
 * @property {number} pointerId
 * @property {Card} [card] None for a press on a foundation, an empty pile or the felt.
 * @property {Pile} [pile]
 * @property {boolean} [long] Whether it has lit cards up, and so is no click.
 * @property {Point} start
 * @property {Point} offset
 * @property {number} farthest From the start, so that a drag brought back is still a drag.
 * @property {number} since
 * @property {number} [draggedSince]
 * @property {Point[] | null} origins Of the run's cards, once the drag has begun.
 */

const DRAG_FROM_PX = 5;
const LONG_PRESS_MS = 500;
// A quick press that slid less than this share of a card was meant as a click.
const SLIP = { share: 0.3, ms: 250 };
// A flick rises by this share of a card, twice as far as it strays, and is over this soon.
const FLICK = { share: 0.5, ms: 200 };

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  #frame = 0;
  #longPress = 0;

  /**
   * @param {Carry} carry
   * @param {Preferences} preferences
   */
  constructor(carry, preferences) {
    this.carry = carry;
    this.table = carry.table;
    this.mover = carry.mover;
    this.preferences = preferences;
    this.clicks = new Clicks(carry, preferences);
    const { root } = this.table;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#track(event));
    root.addEventListener("pointerup", (event) => this.#lift(event));
    root.addEventListener("lostpointercapture", (event) => {
      if (event.target === root && event.pointerId === this.#grip?.pointerId) this.cancel();
    });
    root.addEventListener("refit", () => this.cancel());
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    // Or Chromium takes a flick for a fling, and spends the next tap on stopping it.
    root.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    addEventListener("blur", () => this.cancel());
  }

  /** Call when the table has changed, which may have taken cards from under the pointer. */
  check() {
    const grip = this.#grip;
    if (!grip?.card) return;
    const { piles, dragged } = this.table;
    const run = piles ? runOf(piles, grip.card) : [];
    if (!run.length || (grip.origins && String(run) !== String(dragged))) this.cancel();
    else if (grip.origins) this.#draw();
  }

  cancel() {
    if (!this.#grip) return;
    this.#grip = null;
    clearTimeout(this.#longPress);
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    for (const name of ["pressed", "held", "bared", "nearest"]) this.table.mark(name, []);
    if (!this.carry.card) this.table.mark("takes", []);
    this.table.release();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { table } = this;
    if (this.#grip || !table.piles) return;
    const frame = table.root.getBoundingClientRect();
    const start = { x: event.clientX, y: event.clientY };
    const point = { x: start.x - frame.x, y: start.y - frame.y };
    const touched = table.cardAt(point, event.target);
    const run = touched ? runOf(table.piles, touched) : [];
    const card = run.at(0);
    const light = () => lightUp(table, card ? cardsWith(card[0]) : nextHome(table));
    // A Mac's right click may be a click with Control.
    if (event.button === 2 || event.ctrlKey) return light();
    if (event.button !== 0) return;
    lightUp(table, []);
    table.root.setPointerCapture(event.pointerId);
    /** @type {Grip} */
    const grip = {
      pointerId: event.pointerId,
      card,
      pile: pileAt(table.geometry, point),
      start,
      offset: { x: 0, y: 0 },
      farthest: 0,
      since: event.timeStamp,
      origins: null,
    };
    this.#grip = grip;
    table.mark("pressed", table.facesOf(run));
    if (event.pointerType === "mouse" || !this.preferences.long_press) return;
    this.#longPress = setTimeout(() => {
      grip.long = grip.farthest < table.geometry.width * SLIP.share;
      if (grip.long) light();
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #track(event) {
    const grip = this.#grip;
    if (event.pointerId !== grip?.pointerId) return;
    grip.offset = { x: event.clientX - grip.start.x, y: event.clientY - grip.start.y };
    grip.farthest = Math.max(grip.farthest, Math.hypot(grip.offset.x, grip.offset.y));
    const { table } = this;
    if (grip.card && !grip.origins && table.piles && grip.farthest > DRAG_FROM_PX) {
      grip.draggedSince = event.timeStamp;
      table.dragged = runOf(table.piles, grip.card);
      grip.origins = table.dragged.flatMap((card) => table.places.get(card) ?? []);
      table.mark("held", table.facesOf(table.dragged));
      const left = table.piles[pileOf(table.piles, grip.card)].slice(0, -table.dragged.length);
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
    if (!grip?.card || !grip.origins) return;
    const { table } = this;
    const { card } = grip;
    grip.origins.forEach(({ x, y }, index) => {
      const { style } = table.cards[table.dragged[index]];
      style.transform = `translate(${x + grip.offset.x}px, ${y + grip.offset.y}px)`;
      style.zIndex = String(200 + index);
    });
    const legal = this.mover.destinations(card);
    const landings = (/** @type {Pile[]} */ piles) =>
      piles.map((pile) => table.landingOf(pile, card));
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
    const { card } = grip;
    // An illegal drop is still tried, so that the player is told why it fails.
    const legal = card ? this.mover.destinations(card) : [];
    const taker = this.#under(grip, legal);
    const to = taker ?? this.#under(grip, Object.keys(piles));
    this.cancel();
    if (!card || !grip.origins || slipped) return grip.long || this.clicks.take(grip, event);
    this.carry.cancel();
    const from = pileOf(piles, card);
    if (COLUMNS.includes(from) && this.#isFlick(grip, event, taker)) this.carry.sendToCell(card);
    else if (to && !putBack && to !== from) this.mover.move(card, to);
  }

  /**
   * A drop on a pile that takes the card is a drag, however quick, unless it only grazes a column.
   * So is any drop a whole column to the side.
   * @param {Grip} grip
   * @param {PointerEvent} release
   * @param {Pile} [taker]
   */
  #isFlick({ offset: { x, y }, draggedSince = 0 }, release, taker) {
    const { width } = this.table.geometry;
    const least = width * FLICK.share;
    if ((taker && !COLUMNS.includes(taker)) || Math.abs(x) > (taker ? least : width)) return false;
    return -y > Math.max(least, 2 * Math.abs(x)) && release.timeStamp - draggedSince < FLICK.ms;
  }
}
