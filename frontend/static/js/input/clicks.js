/** What a click on the table does: it plays a card, or picks one up and then puts it down. */

/** @import { Card, Pile, Preferences } from "../common/types.js" */
/** @import { Point } from "../table/geometry.js" */
/** @import { Carry } from "./carry.js" */
import { cardOf } from "../table/table.js";

/**
 * @typedef {object} Click
 * @property {Card} [card] One that is not home.
 * @property {Pile} [pile]
 * @property {Point} start
 * @property {number} since When the press began.
 */

const DOUBLE_CLICK_MS = 350;

export class Clicks {
  #last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };

  /**
   * @param {Carry} carry
   * @param {Preferences} preferences
   */
  constructor(carry, preferences) {
    this.carry = carry;
    this.preferences = preferences;
    const { root } = carry.table;
    // Two clicks with other input between them are no double click.
    const interrupt = () => {
      this.#last.at = Number.NEGATIVE_INFINITY;
    };
    addEventListener("keydown", interrupt);
    addEventListener("pointerdown", (event) => event.composedPath().includes(root) || interrupt());
    // Assistive technology may click with no pointer at all.
    root.addEventListener("click", (event) => {
      const card = event.detail === 0 && cardOf(event.target);
      if (card) carry.mover.move(card);
    });
  }

  /**
   * @param {Click} click
   * @param {PointerEvent} release
   */
  take({ card, pile, start, since }, release) {
    const { carry } = this;
    const last = this.#last;
    const reach = release.pointerType === "mouse" ? 5 : 11;
    const double =
      since - last.at < DOUBLE_CLICK_MS && Math.hypot(start.x - last.x, start.y - last.y) < reach;
    this.#last = { ...start, at: double ? Number.NEGATIVE_INFINITY : release.timeStamp };
    if (double) {
      // A double click's second half acts only if the first picked a card up.
      const carried = carry.card;
      carry.cancel();
      if (carried) carry.mover.move(carried);
    } else if (card && release.shiftKey) carry.sendToCell(card);
    else if (carry.card) carry.drop(pile);
    else if (card && this.preferences.two_clicks) carry.pickUp(card);
    else if (card) carry.mover.move(card);
  }
}
